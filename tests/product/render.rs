//! `senesce render`.

use crate::support::{Folder, assert_refused, succeed};

/// The width, the height and the RGB bytes.
fn png(folder: &Folder, name: &str) -> (u32, u32, Vec<u8>) {
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(folder.read(name))).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    (info.width, info.height, bytes)
}

#[test]
fn a_picture_is_the_whole_universe_and_nothing_else() {
    let folder = Folder::new();
    folder.ok("render --size 103x51 --block 5 --pixels 3 -o blocks.png");
    assert!(matches!(png(&folder, "blocks.png"), (63, 33, _)));
    folder.ok("render glider.rle --image-size 70x40 --centre 1,1 --pixels 4 -o camera.png");
    let (width, height, bytes) = png(&folder, "camera.png");
    assert_eq!(
        (width, height, bytes.chunks(3).filter(|pixel| pixel[0] > 128).count()),
        (70, 40, 5 * 16)
    );
}

#[test]
fn a_picture_can_be_wider_than_a_texture() {
    let folder = Folder::new();
    let soup = "--size 40000x110 --seed 2 --generations 0";
    folder.ok(&format!("render {soup} -o wide.png"));
    folder.ok(&format!("run {soup} -o wide.txt"));
    let cells =
        folder.read("wide.txt").into_iter().filter(|&byte| byte != b'\n').map(|byte| byte == b'1');
    assert!(png(&folder, "wide.png").2.chunks(3).map(|pixel| pixel[0] > 128).eq(cells));
}

#[test]
fn films_decode_to_the_frames_asked_for() {
    let folder = Folder::new();
    let glider = "glider.rle --size 8 --topology torus";
    let cells_at = |generation: usize| -> Vec<bool> {
        folder.ok(&format!("run {glider} --generations {generation} --engine cpu -o cells.txt"));
        folder.text("cells.txt").lines().flat_map(str::bytes).map(|byte| byte == b'1').collect()
    };
    let expected: Vec<bool> = (0..6).flat_map(|frame| cells_at(1 + 3 * frame)).collect();
    // A shell, or ffmpeg's own parsing of names, would make something else of these.
    for name in ["film.gif", "-a:$(b);c.mp4", "pipe:1.webm"] {
        folder.ok(&format!("render {glider} --pixels 16 --generations 1 --frames 6 --every 3 --fps 10 --output={name}"));
        let decode = format!(
            "-v error -i file:{name} -vsync passthrough -vf scale=8:8:flags=area -f rawvideo -pix_fmt rgb24 -"
        );
        let frames = succeed(&mut folder.tool("ffmpeg", &decode)).stdout;
        assert_eq!(
            frames.chunks(3).map(|pixel| pixel[0] > 90).collect::<Vec<_>>(),
            expected,
            "{name}"
        );
    }
}

#[test]
fn a_tour_is_filmed_with_its_captions_and_the_same_every_time() {
    let folder = Folder::new();
    let film = |caption: &str| {
        folder.write("tour.toml", format!("name = 'T'\nsize = 64\ndensity = 30\nbirth = 0.001\n[[tour]]\ncaption = '{caption}'\n[[tour]]\nzoom = 9\ncentre = 'lively'\nlens = true"));
        folder.ok("render tour.toml --tour --image-size 240x135 --frames 7 -o tour.gif");
        folder.read("tour.gif")
    };
    let first = film("One");
    assert!(first == film("One") && first != film("$(two)"));
    assert_eq!(gif::Decoder::new(first.as_slice()).unwrap().into_iter().count(), 7);
}

#[test]
fn mistakes_are_reported_before_any_work() {
    let folder = Folder::new();
    let long = "render --generations 1000000000";
    assert_refused(
        folder.senesce(&format!("{long} -o film.mp4")).env("PATH", ""),
        1,
        "need ffmpeg",
    );
    for (options, status, message) in [
        ("-o out.jpg", 2, ".png"),
        ("-o out.png --frames 5", 2, "make a film"),
        ("-o out.png --centre nan,1", 2, "--centre"),
        ("-o out.png --size 60000", 1, "raise --block"),
        ("-o out.gif --fps 60", 1, "at most 50"),
        ("-o nowhere/out.png", 1, "does not exist"),
    ] {
        assert_refused(&mut folder.senesce(&format!("{long} {options}")), status, message);
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn a_film_is_tagged_and_plays_in_the_colours_of_a_still() {
    let folder = Folder::new();
    let render =
        "render --size 16 --density 100 --pixels 4 --palette turbo --view density --range full";
    folder.ok(&format!("{render} -o still.png"));
    let still = png(&folder, "still.png").2;
    for name in ["film.mp4", "film.webm"] {
        folder.ok(&format!("{render} --frames 1 -o {name}"));
        let tags =
            succeed(&mut folder.tool("ffprobe", &format!("-v error -show_streams {name}"))).stdout;
        for tag in ["color_space=bt709", "color_primaries=bt709", "color_transfer=iec61966-2-1"] {
            assert!(String::from_utf8_lossy(&tags).contains(tag), "{name} lacks {tag}");
        }
        let decode = format!(
            "-v error -i {name} -vf scale=in_color_matrix=bt709 -f rawvideo -pix_fmt rgb24 -"
        );
        let played = succeed(&mut folder.tool("ffmpeg", &decode)).stdout;
        assert!(
            played.iter().zip(&still).all(|(a, b)| a.abs_diff(*b) <= 3),
            "{:?}",
            [&played[..3], &still[..3]]
        );
    }
}

#[test]
fn a_tour_that_sets_death_is_filmed_without_ages() {
    let folder = Folder::new();
    folder
        .write("tour.toml", "name = 'T'\nsize = 32\ndensity = 30\n[[tour]]\n[[tour]]\ndeath = 0.5");
    folder.ok("render tour.toml --no-ages --tour --image-size 64x36 --frames 5 -o tour.gif");
    assert_eq!(
        gif::Decoder::new(folder.read("tour.gif").as_slice()).unwrap().into_iter().count(),
        5
    );
}

#[test]
fn a_blended_picture_has_the_size_and_the_place_of_an_exact_one() {
    let folder = Folder::new();
    let render = "render --size 103x51 --seed 1 --generations 30 --block 5 --pixels 3";
    let picture = |options: &str| {
        folder.ok(&format!("{render} {options} -o out.png"));
        png(&folder, "out.png")
    };
    let roughness =
        |bytes: &[u8]| bytes.windows(10).map(|row| u64::from(row[0].abs_diff(row[9]))).sum::<u64>();
    let (.., exact) = picture("--range full");
    for options in ["--smooth", "--afterglow 20", "--view activity --smooth"] {
        let (width, height, bytes) = picture(&format!("--range full {options}"));
        assert!(
            (width, height) == (63, 33) && roughness(&bytes) < roughness(&exact) * 3 / 4,
            "{options}"
        );
    }
    // With no past, an afterglow is the exact picture, down to the partial blocks at its edges.
    let still = "render --size 103x51 --seed 1 --block 5 --pixels 3 --range full";
    folder.ok(&format!("{still} -o exact.png"));
    folder.ok(&format!("{still} --afterglow 9 -o glow.png"));
    assert!(png(&folder, "exact.png") == png(&folder, "glow.png"));
}

#[test]
fn fit_keeps_a_travelling_pattern_large_and_in_view() {
    let folder = Folder::new();
    folder.ok("render glider.rle --fit --image-size 160x180 --generations 999 --frames 40 --every 4 -o fit.gif");
    let decode = "-v error -i fit.gif -vsync passthrough -f rawvideo -pix_fmt rgb24 -";
    for frame in succeed(&mut folder.tool("ffmpeg", decode)).stdout.chunks(160 * 180 * 3) {
        let lit =
            frame.chunks(3).filter(|pixel| pixel.iter().any(|&channel| channel > 140)).count();
        assert!((100..=220).contains(&lit), "{lit}");
    }
}

#[test]
fn a_filmed_tour_can_fold_pause_and_change_scene() {
    let folder = Folder::new();
    let steps = "[[tour]]\npause = true\n[[tour]]\nsurface = true\n[[tour]]\nscene = 'glider-gun'\ncaption = '\u{10fffd}'";
    folder.write("tour.toml", format!("name = 'T'\nsize = 32\ndensity = 30\n{steps}"));
    let notes = succeed(
        &mut folder.senesce("render tour.toml --tour --image-size 160x90 --frames 9 -o tour.gif"),
    )
    .stderr;
    assert!(String::from_utf8_lossy(&notes).contains("U+10FFFD"));
    let film = folder.read("tour.gif");
    let frames: Vec<_> = gif::Decoder::new(film.as_slice())
        .unwrap()
        .into_iter()
        .map(|frame| frame.unwrap().buffer)
        .collect();
    assert!(frames[0] == frames[2] && frames[2] != frames[5] && frames[5] != frames[8]);
    folder.ok("render --preset klein-bottle --surface -o bottle.png");
    assert!(matches!(png(&folder, "bottle.png"), (1280, 720, _)));
}

#[test]
fn a_small_pattern_fills_its_picture_unless_a_scale_is_given() {
    let folder = Folder::new();
    let lit = |bytes: &[u8]| bytes.chunks(3).filter(|pixel| pixel[0] > 128).count();
    folder.ok("render glider.rle -o fitted.png");
    let (width, height, bytes) = png(&folder, "fitted.png");
    assert_eq!((width, height), (1280, 720));
    assert!(lit(&bytes) > 5 * 100, "{}", lit(&bytes));
    folder.ok("render glider.rle --pixels 1 -o whole.png");
    let (width, _, bytes) = png(&folder, "whole.png");
    assert_eq!((width, lit(&bytes)), (1152, 5));
}

#[test]
fn a_film_starts_paused_and_changes_palette_as_the_window_does() {
    let folder = Folder::new();
    let start = "size = 32\ndensity = 30\npaused = true\nview = 'density'\npalette = 'viridis'";
    let cut = "scene = 'classic'\nview = 'density'\npalette = 'grey'";
    folder.write("tour.toml", format!("name = 'T'\n{start}\n[[tour]]\n[[tour]]\n{cut}"));
    folder.ok("render tour.toml --tour --image-size 96x54 --frames 8 -o tour.gif");
    let decode = "-v error -i tour.gif -vsync passthrough -f rawvideo -pix_fmt rgb24 -";
    let film = succeed(&mut folder.tool("ffmpeg", decode)).stdout;
    let frames: Vec<&[u8]> = film.chunks(96 * 54 * 3).collect();
    let is_grey = |frame: &[u8]| frame.chunks(3).all(|pixel| pixel[0].abs_diff(pixel[2]) < 24);
    assert!(frames[0] == frames[3]);
    assert!(!is_grey(frames[3]) && is_grey(frames[7]));
}
