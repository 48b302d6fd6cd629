//! Writing the game's record to a Markdown file.

use super::draft::CommandDraft;
use super::{Dashboard, Mode};
use crate::base::Viewer;
use crate::session::review::Review;
use crate::system::disk;
use crate::view::{Choice, Tone};

impl Dashboard {
    pub(super) fn export_menu(&mut self) {
        if self.place.home.is_none() {
            self.notice = Some(Tone::Muted.of("Only the machine that holds the game can write files."));
            return;
        }
        let choices = [
            ("all public", "everything public"),
            ("all secret", "everything, with secrets"),
            ("mission public", "the latest mission"),
            ("mission secret", "the latest mission, with secrets"),
        ];
        self.mode = Mode::Draft(Box::new(CommandDraft::menu(
            "export",
            "what?",
            choices
                .into_iter()
                .chain(self.scene.view.has_slip.then_some(("slip public", "the result slip")))
                .map(|(template, label)| Choice::new(template, label))
                .collect(),
        )));
    }

    pub(super) fn export(&mut self, scope: &str, secrets: bool) {
        let session = self.session.lock();
        let viewer =
            if secrets { session.view(self.viewer).viewer_for(self.actor().seat) } else { Viewer::PUBLIC };
        let text = match scope {
            "slip" => session.view(viewer).slip(),
            _ => Review::new(session.record(), session.library(), viewer)
                .markdown((scope == "mission").then_some("")),
        };
        let text = text.map_err(std::io::Error::other);
        // An earlier export may have been edited, so none is overwritten.
        let free = (1..)
            .map(|number: u32| session.path().with_extension(format!("{number}.md")))
            .find(|path| path.symlink_metadata().is_err());
        let path = free.unwrap_or_default();
        self.notice = Some(match text.and_then(|text| disk::create(&path, text.as_bytes())) {
            Ok(_) => Tone::Good.of(format!("Written to {}", path.display())),
            Err(error) => Tone::Bad.of(format!("Cannot write {}: {error}", path.display())),
        });
    }
}
