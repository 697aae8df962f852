//! Blades and scarves, and what earns each. They are in the order of their setting's choices.

use anyhow::Result;

use super::pack::Pack;
use super::save::Save;
use super::scores::{BEST_COMBO, BEST_STREAK, Leaderboard, MAX_CRITICALS};
use super::settings::{BLADES, SCARVES, Setting, Settings};
use super::totals::Totals;
use crate::canvas::Color;
use crate::scene::palette::WHITE;
use crate::slicer::Mode;

const GOLDS: &str = "golds";
const SECRETS: &str = "secrets";

struct Unlock {
    name: &'static str,
    color: Color,
    /// What has to be done for it.
    task: &'static str,
    is_earned: bool,
}

pub struct Unlocks {
    setting: Setting,
    items: Vec<Unlock>,
}

impl Unlocks {
    fn new<const N: usize>(
        setting: Setting,
        choices: [(&'static str, Color); N],
        tasks: [(&'static str, bool); N],
    ) -> Self {
        let item = |((name, color), (task, is_earned))| Unlock { name, color, task, is_earned };
        Self { setting, items: choices.into_iter().zip(tasks).map(item).collect() }
    }

    pub fn blades(save: &Save) -> Self {
        let boards = Leaderboard::of(Mode::Classic).all_rules();
        let best_classic = boards.filter_map(|board| board.best(save)).max();
        Self::new(
            Setting::Blade,
            BLADES,
            [
                ("", true),
                ("Cut 5 fruit in quick succession", save.score(BEST_COMBO) >= Some(5)),
                ("Cut 10 fruit dead centre in one round", save.score(MAX_CRITICALS) >= Some(10)),
                ("Make 5 combos in a row with no mistake", save.score(BEST_STREAK) >= Some(5)),
                ("Score 200 in Classic", best_classic >= Some(200)),
            ],
        )
    }

    pub fn scarves(save: &Save) -> Self {
        let (golds, secrets) = (save.score(GOLDS), save.score(SECRETS));
        Self::new(
            Setting::Scarf,
            SCARVES,
            [
                ("", true),
                ("Win 3 gold medals", golds >= Some(3)),
                ("Find 3 secrets", secrets >= Some(3)),
                ("Win 12 gold medals", golds >= Some(12)),
                ("Find 12 secrets", secrets >= Some(12)),
                ("Win 30 gold medals", golds >= Some(30)),
            ],
        )
    }

    /// Saves the campaign's totals, so that drawing need not count them. Returns a notice.
    pub fn update_scarves(
        campaign: &Pack,
        save: &mut Save,
        settings: &mut Settings,
    ) -> Option<String> {
        let (before, totals) = (Self::scarves(save), Totals::of(campaign.all_levels(), save));
        let counts = [(GOLDS, totals.golds.earned), (SECRETS, totals.secrets.earned)];
        let has_risen = counts.iter().any(|&(key, count)| count > save.score(key).unwrap_or(0));
        let save_error =
            has_risen.then(|| save.raise_scores(counts.map(|(key, count)| (key.into(), count))))?;
        save_error.or(Self::scarves(save).equip_new(&before, settings))
    }

    /// The names and colours of those that have been earned.
    pub fn earned(&self) -> impl Iterator<Item = (&'static str, Color)> {
        self.items.iter().filter(|item| item.is_earned).map(|item| (item.name, item.color))
    }

    /// A sentence that says what earns the next one, if any is left.
    pub fn next_goal(&self) -> Option<String> {
        let Unlock { name, task, .. } = self.items.iter().find(|item| !item.is_earned)?;
        Some(format!("{task} to earn the {name} {}.", self.setting.key()))
    }

    /// The chosen one if it has been earned, and else the first.
    pub fn equipped(&self, settings: &Settings) -> (&'static str, Color) {
        let chosen = self.earned().find(|(name, _)| *name == settings.get(self.setting));
        chosen.or(self.earned().next()).unwrap_or(("", WHITE))
    }

    /// Equips the next or the previous one that has been earned, and saves that.
    pub fn cycle(&self, settings: &mut Settings, forward: bool) -> Result<()> {
        let earned: Vec<_> = self.earned().map(|it| it.0).collect();
        let now = earned.iter().position(|&name| name == self.equipped(settings).0).unwrap_or(0);
        settings.choose(
            self.setting,
            earned[(now + if forward { 1 } else { earned.len() - 1 }) % earned.len()],
        );
        settings.save(self.setting)
    }

    /// Equips what has been earned since `before`, and announces it.
    pub fn equip_new(&self, before: &Self, settings: &mut Settings) -> Option<String> {
        let is_new = |item: &(&str, Color)| before.earned().all(|old| old != *item);
        let (name, _) = self.earned().filter(is_new).last()?;
        settings.choose(self.setting, name);
        // If this cannot be saved, it is still equipped for now, and can be chosen again.
        let _ = settings.save(self.setting);
        Some(format!("You have earned the {name} {}!", self.setting.key()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blade_is_worn_only_once_it_is_earned() {
        let (mut save, mut settings) = (Save::default(), Settings::default());
        settings.choose(Setting::Blade, "ember");
        let before = Unlocks::blades(&save);
        assert_eq!(
            (before.items.len(), before.equipped(&settings).0),
            (Setting::Blade.choices().len(), "steel")
        );
        save.raise_scores([(BEST_STREAK.into(), 5)]);
        let after = Unlocks::blades(&save);
        assert_eq!(
            after.equip_new(&before, &mut settings).unwrap(),
            "You have earned the jade blade!"
        );
        after.cycle(&mut settings, true).unwrap();
        assert_eq!(after.equipped(&settings).0, "steel");
    }

    #[test]
    fn a_blade_from_older_rules_stays_and_the_next_is_named_in_a_sentence() {
        let mut save = Save::default();
        save.raise_scores([("classic-2".into(), 200)]);
        let blades = Unlocks::blades(&save);
        assert_eq!(blades.earned().count(), 2);
        assert_eq!(
            blades.next_goal().unwrap(),
            "Cut 5 fruit in quick succession to earn the ember blade."
        );
    }
}
