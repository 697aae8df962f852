//! Things to earn and wear. Each is a choice of a setting, in the same order.

use anyhow::Result;

use super::pack::Pack;
use super::save::Save;
use super::scores::{BEST_COMBO, BEST_STREAK, Leaderboard, MOST_CRITICALS};
use super::settings::{BLADES, SCARVES, Setting, Settings};
use super::totals::Totals;
use crate::canvas::Color;
use crate::scene::palette::WHITE;
use crate::slicer::Mode;

const GOLDS: &str = "golds";
const SECRETS: &str = "secrets";

pub struct Unlock {
    name: &'static str,
    pub color: Color,
    /// What has to be done for it.
    pub task: &'static str,
    pub is_earned: bool,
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
        let prize = |((name, color), (task, is_earned))| Unlock { name, color, task, is_earned };
        Self { setting, items: choices.into_iter().zip(tasks).map(prize).collect() }
    }

    pub fn blades(save: &Save) -> Self {
        Self::new(
            Setting::Blade,
            BLADES,
            [
                ("", true),
                ("cut five fruit in one stroke", save.score(BEST_COMBO) >= Some(5)),
                ("make ten critical cuts in a round", save.score(MOST_CRITICALS) >= Some(10)),
                ("make five combos with no miss", save.score(BEST_STREAK) >= Some(5)),
                ("score 200 in Classic", Leaderboard::of(Mode::Classic).best(save) >= Some(200)),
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
                ("win 3 gold medals", golds >= Some(3)),
                ("find 3 secrets", secrets >= Some(3)),
                ("win 12 gold medals", golds >= Some(12)),
                ("find 12 secrets", secrets >= Some(12)),
                ("win 30 gold medals", golds >= Some(30)),
            ],
        )
    }

    /// Notes what the campaign has earned, so that a frame need not count it, and announces any new scarf.
    pub fn update_scarves(
        campaign: &Pack,
        save: &mut Save,
        settings: &mut Settings,
    ) -> Option<String> {
        let (before, standing) = (Self::scarves(save), Totals::of(campaign.all_levels(), save));
        let counts = [(GOLDS, standing.golds.earned), (SECRETS, standing.secrets.earned)];
        let is_news = counts.iter().any(|&(key, count)| count > save.score(key).unwrap_or(0));
        let trouble =
            is_news.then(|| save.raise_scores(counts.map(|(key, count)| (key.into(), count))))?;
        trouble.or(Self::scarves(save).equip_new(&before, settings))
    }

    pub fn all(&self) -> impl Iterator<Item = (&'static str, &Unlock)> {
        self.items.iter().map(|prize| (prize.name, prize))
    }

    /// What is chosen, if that has been earned, and else the first.
    pub fn equipped(&self, settings: &Settings) -> (&'static str, Color) {
        let chosen =
            self.all().find(|(name, prize)| prize.is_earned && *name == settings.get(self.setting));
        chosen.or(self.all().next()).map_or(("", WHITE), |(name, prize)| (name, prize.color))
    }

    /// Puts on the next or the previous one that has been earned, and saves that.
    pub fn cycle(&self, settings: &mut Settings, forward: bool) -> Result<()> {
        let earned: Vec<_> = self.all().filter(|it| it.1.is_earned).map(|it| it.0).collect();
        let now = earned.iter().position(|&name| name == self.equipped(settings).0).unwrap_or(0);
        settings.choose(
            self.setting,
            earned[(now + if forward { 1 } else { earned.len() - 1 }) % earned.len()],
        );
        settings.save(self.setting)
    }

    /// Puts on what has been earned since `before`, and announces it.
    pub fn equip_new(&self, before: &Self, settings: &mut Settings) -> Option<String> {
        let (name, _) = self
            .all()
            .zip(&before.items)
            .filter(|((_, new), old)| new.is_earned && !old.is_earned)
            .last()?
            .0;
        settings.choose(self.setting, name);
        // If this cannot be saved, it is still worn for now, and can be chosen again.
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
            (before.all().count(), before.equipped(&settings).0),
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
}
