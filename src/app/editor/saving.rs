//! Saving and leaving, with the questions that keep work from being lost.

use std::time::Duration;

use anyhow::Result;

use super::Editor;
use super::commands::{CANCEL_ROW, Command};
use super::dialog::Dialog;
use super::file::OpenFile;
use crate::app::context::Context;
use crate::app::shell::{Next, Screen};
use crate::app::store::{Home, OutputFile, Overwrite, RunSubject, files};
use crate::app::widgets::format_time;
use crate::replay::Run;

/// How often unsaved work is written to the recovery copy, in case of a crash.
const BACKUP_INTERVAL: Duration = Duration::from_secs(1);

impl Editor {
    /// Saves, unless that would overwrite someone else's change, and says whether it did.
    pub(super) fn save(&mut self) -> Result<bool> {
        if self.file.has_changed()? {
            let answers = [
                ("Save mine under another name", Command::SaveCopy),
                ("Load theirs (undo brings mine back)", Command::Reload),
                ("Overwrite theirs", Command::Overwrite),
                CANCEL_ROW,
            ];
            self.show(Dialog::new("The file has changed on disk", answers));
            return Ok(false);
        }
        self.write_with(OpenFile::save).map(|()| true)
    }

    pub(super) fn write_with(&mut self, save: fn(&mut OpenFile, &str) -> Result<()>) -> Result<()> {
        save(&mut self.file, self.draft.text())?;
        self.message = format!("saved {}", self.file_name());
        self.save_proof()
    }

    /// Writes the solver's run beside the saved level, unless a proof with as many coins is there already.
    pub(super) fn save_proof(&mut self) -> Result<()> {
        let Some(run) = self.search.as_ref().and_then(|search| search.run()) else { return Ok(()) };
        let path = self.file.path.with_extension("run");
        let time = format_time(run.script().ticks(), 1);
        let coins = |run: &Run| run.coins_on(self.draft.level().clone());
        self.message = if self.has_unsaved_work() || !self.file.exists() {
            format!("solved in {time}; ^S saves the level and its proof")
        } else if files::try_read_run(&path).is_some_and(|old| coins(&old) >= coins(run)) {
            format!("solved in {time}; saved, and its proof still holds")
        } else {
            self.message = format!("solved in {time}; saved, but with no proof");
            let subject = RunSubject::level(self.draft.level().clone(), &path, Some(&path));
            OutputFile::new(&path, Overwrite::Run(subject))?.write(run.to_string().as_bytes())?;
            format!("solved in {time}; saved with its proof")
        };
        Ok(())
    }

    pub(super) fn reload(&mut self, home: &Home) -> Result<()> {
        let theirs = OpenFile::open(home, &self.file.path, self.draft.text().as_bytes())?;
        Self::parse_draft(&theirs)?;
        std::mem::replace(&mut self.file, theirs).forget_copy();
        self.change(&self.file.source.text.clone());
        self.message = "loaded the file as it is on disk".into();
        Ok(())
    }

    /// Leaves if everything is saved, and otherwise asks first.
    pub(super) fn ask_to_leave(&mut self, quit: bool) -> Next {
        if !self.has_unsaved_work() {
            return if quit { Next::Quit } else { Next::Back };
        }
        let answers = [
            ("Save and leave", Command::Leave { save: true, quit }),
            ("Leave without saving", Command::Leave { save: false, quit }),
            CANCEL_ROW,
        ];
        self.show(Dialog::new("There are unsaved changes", answers));
        Next::Stay
    }

    pub(super) fn leave(&mut self, save: bool, quit: bool) -> Result<Next> {
        if !save {
            self.load(&self.file.source.text.clone());
        } else if !self.save()? {
            return Ok(Next::Stay);
        }
        Ok(if quit { Next::Quit } else { Next::Back })
    }

    pub(super) fn offer_recovery(&mut self) {
        let Some((text, is_stale)) = self.file.adopt_recovery_copy() else { return };
        let answers =
            [("Go on with it", Command::Recover), ("Throw it away", Command::ForgetRecovery)];
        let warning = "The file has changed since. Saving will ask which to keep.";
        let note = if is_stale { warning } else { "" };
        self.show(Dialog::new("Unsaved work was recovered", answers).with_notes(|_| note));
        self.recovered = Some(text);
    }

    pub(super) fn answer_recovery(&mut self, accept: bool) {
        match self.recovered.take().filter(|_| accept) {
            Some(text) => self.change(&text),
            None => {
                self.file.forget_copy();
                // Several sessions may each have left a recovery copy.
                self.offer_recovery();
            }
        }
    }

    /// Writes the recovery copy, if that is due or `force` is set.
    pub(super) fn back_up(&mut self, force: bool, cx: &mut Context) {
        if self.changed_at.take_if(|at| force || at.elapsed() > BACKUP_INTERVAL).is_some() {
            let failure = self.sync_recovery_copy().err();
            // Report only the first of consecutive failures.
            let was_failing = std::mem::replace(&mut self.backup_fails, failure.is_some());
            if let Some(error) = failure.filter(|_| !was_failing) {
                cx.notify(format!("There is no recovery copy of your unsaved work: {error:#}"));
            }
        }
    }

    fn sync_recovery_copy(&mut self) -> Result<()> {
        if self.has_unsaved_work() {
            return self.file.write_recovery_copy(self.draft.text());
        }
        if self.recovered.is_none() {
            self.file.drop_copy();
        }
        Ok(())
    }

    pub(super) fn shut_down(&mut self, cx: &mut Context) {
        let path = self.file.path.display().to_string();
        match self.sync_recovery_copy() {
            Ok(()) if self.has_unsaved_work() => cx.notify_and_print(format!(
                "Unsaved work is kept, and offered by `dotdash edit {path}`."
            )),
            Ok(()) => {}
            Err(error) => cx.report_failure(&error.context("the unsaved work could not be kept")),
        }
    }
}
