//! Goes from one file to the next in a folder.

use super::Session;
use crate::app::completion::SEPARATORS;
use crate::app::messages::sequel;

/// A folder of patterns often has notes and scripts too, which are passed over.
const EXTENSIONS: [&str; 12] = [
    ".rle", ".cells", ".lif", ".life", ".mc", ".mcl", ".gz", ".txt", ".json", ".npy", ".senesce",
    ".toml",
];

/// The file that was last tried. If it did not open, the next one must still be reachable.
pub struct Bookmark {
    /// The document with this id was open at the time.
    document: u64,
    location: String,
}

impl Session {
    /// Opens the file after the open one, in the order of their names, or the one before it. The list wraps round.
    pub(in crate::app) fn open_neighbouring_file(&mut self, is_forwards: bool) {
        let document = self.document().id();
        let tried = self.bookmark.take().filter(|bookmark| bookmark.document == document);
        let own = self.document().identity().file.as_ref().map(|file| file.location());
        let Some(location) = tried.map(|bookmark| bookmark.location).or(own) else { return };
        let (folder, name) = location.split_at(location.rfind(SEPARATORS).map_or(0, |at| at + 1));
        let (folder, name) = (folder.to_owned(), name.to_owned());
        let listing = self.services.platform.list_folder(&folder);
        self.start_job("Looking in the folder", self.services.new_work(), async move |_| {
            let is_pattern = |other: &String| {
                !other.starts_with('.')
                    && EXTENSIONS.iter().any(|extension| other.to_lowercase().ends_with(extension))
            };
            let order = |name: &String| (name.to_lowercase(), name.clone());
            let mut others = Vec::from_iter(
                listing.await.into_iter().filter(|other| is_pattern(other) && *other != name),
            );
            // Those after it come first, and then those from the start of the folder.
            others.sort_by_cached_key(|other| (order(other) < order(&name), order(other)));
            let next = if is_forwards { others.into_iter().next() } else { others.pop() };
            Ok(sequel(move |session: &mut Self| {
                match next.map(|name| folder + &name) {
                    Some(location) => {
                        session.load(session.services.platform.file_named(&location));
                        session.bookmark = Some(Bookmark { document, location });
                    }
                    None => session.tell("There is no other pattern in this folder."),
                }
                Ok(())
            }))
        });
    }
}
