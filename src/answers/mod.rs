//! A file of answers as a claim for each puzzle, whatever program printed it. `exact` reads what
//! `solve` writes, and only what that cannot read goes to `loose`.

mod exact;
mod extract;
mod frame;
mod join;
mod loose;
mod open;
mod options;
mod paragraphs;
mod pieces;
mod reader;
mod table;
mod text;
pub mod unframed;

pub use exact::heading_of;
pub use frame::{Frame, Next};
pub use loose::sentence::is_remark;
pub use open::Opened;
pub use options::{Extract, JudgeOptions};
pub use pieces::plain_claim;
pub use reader::{Answers, Reply};
pub use table::{Response, Responses};
