//! Saving and leaving, with the questions that keep work from being lost.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Editor;
use super::commands::{Command, STAY};
use super::dialog::Choices;
use super::disk::Disk;
use super::mode::Mode;
use crate::app::context::Context;
use crate::app::shell::Next;
use crate::app::store::{Home, files};

/// How often unsaved work is copied away, against an end that gives no warning.
const BACKUP_EVERY: Duration = Duration::from_secs(2);

impl Editor {
    pub(super) fn is_unsaved(&self) -> bool {
        self.draft.text() != self.disk.source.text
    }

    /// Saves, unless that would overwrite someone else's change, and says whether it did.
    pub(super) fn save(&mut self) -> Result<bool> {
        if self.disk.has_changed()? {
            let answers = [
                ("Save mine under another name", Command::SaveCopy),
                ("Load theirs (undo brings mine back)", Command::Reload),
                ("Overwrite theirs", Command::Overwrite),
                STAY,
            ];
            self.mode = Mode::Choosing(Choices::new("The file has changed on disk", answers));
            return Ok(false);
        }
        self.overwrite().map(|()| true)
    }

    pub(super) fn overwrite(&mut self) -> Result<()> {
        self.disk.save(self.draft.text())?;
        self.message = format!("saved {}", self.disk.path.display());
        self.keep_proof()
    }

    /// Writes the solver's run beside the saved level, unless a good proof is there already.
    pub(super) fn keep_proof(&mut self) -> Result<()> {
        let Some(run) = self.search.as_ref().and_then(|search| search.run()) else { return Ok(()) };
        let (path, time) = (
            self.disk.path.with_extension("run"),
            crate::app::widgets::clock(run.script().ticks(), 1),
        );
        self.message = if self.is_unsaved() || !self.disk.exists() {
            format!("solved in {time}; ^S saves the level and its proof")
        } else if files::read_run(&path).is_ok_and(|old| old.proves(self.draft.level().clone())) {
            format!("solved in {time}; saved, and its proof still holds")
        } else {
            files::write(&path, run.to_string().as_bytes())?;
            format!("solved in {time}; saved with its proof")
        };
        Ok(())
    }

    pub(super) fn reload(&mut self, home: &Home) -> Result<()> {
        self.disk = Disk::open(home, &self.disk.path, self.draft.text().as_bytes())?;
        self.change(&self.disk.source.text.clone());
        self.message = "loaded the file as it is on disk".into();
        Ok(())
    }

    /// Leaves at once if all is saved, and else asks.
    pub(super) fn ask_to_leave(&mut self, quit: bool) -> Next {
        if !self.is_unsaved() {
            return if quit { Next::Quit } else { Next::Back };
        }
        let answers = [
            ("Save and leave", Command::Leave { save: true, quit }),
            ("Leave without saving", Command::Leave { save: false, quit }),
            STAY,
        ];
        self.mode = Mode::Choosing(Choices::new("There are unsaved changes", answers));
        Next::Stay
    }

    pub(super) fn leave(&mut self, save: bool, quit: bool) -> Result<Next> {
        if !save {
            self.load(&self.disk.source.text.clone());
            self.disk.forget_recovery();
        } else if !self.save()? {
            return Ok(Next::Stay);
        }
        Ok(if quit { Next::Quit } else { Next::Back })
    }

    pub(super) fn offer_recovery(&mut self) {
        let answers =
            [("Go on with it", Command::Recover), ("Throw it away", Command::ForgetRecovery)];
        if self.disk.recovery().is_some() {
            self.mode = Mode::Choosing(Choices::new("Unsaved work was recovered", answers));
        }
    }

    pub(super) fn back_up(&mut self) {
        if self.changed_at.take_if(|at| at.elapsed() > BACKUP_EVERY).is_some() {
            // A failure is reported when it matters: at the end.
            let _ = self.keep_unsaved();
        }
    }

    fn keep_unsaved(&self) -> Result<()> {
        if self.is_unsaved() {
            return self.disk.keep_for_recovery(self.draft.text());
        }
        if !matches!(&self.mode, Mode::Choosing(choices) if choices.offers(Command::Recover)) {
            self.disk.forget_recovery();
        }
        Ok(())
    }

    pub(super) fn note_change(&mut self) {
        self.changed_at.get_or_insert_with(Instant::now);
    }

    pub(super) fn shut_down(&self, cx: &mut Context) {
        match self.keep_unsaved() {
            Ok(()) if self.is_unsaved() => cx.parting.push((
                format!(
                    "Unsaved work is kept, and offered by `dotdash edit {}`.",
                    self.disk.path.display()
                ),
                false,
            )),
            Ok(()) => {}
            Err(error) => cx.fail(&error.context("the unsaved work could not be kept")),
        }
    }
}
