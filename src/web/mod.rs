//! The browser's side of the platform seam. What needs the DOM is JavaScript, in `web/site`.

mod browser;
mod file;
mod launch;
mod mailbox;
mod page;
mod shell;
