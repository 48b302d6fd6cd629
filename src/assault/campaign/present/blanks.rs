//! How the blanks in a campaign's commands are filled.

use crate::assault::campaign::agendas::AgendaUse;
use crate::assault::campaign::flow::belongs_in;
use crate::assault::campaign::questions::Query;
use crate::assault::campaign::{Campaign, Owned};
use crate::assault::field::present::card_choice;
use crate::assault::field::present::text_choice;
use crate::assault::mission::can_be_ally;
use crate::base::Seat;
use crate::base::text::slug;
use crate::content::Library;
use crate::content::abilities::Deck;
use crate::content::campaigns::Agenda;
use crate::content::cards::{Affiliation, PlayMode};
use crate::content::heroes::ClassCard;
use crate::content::script::Script;
use crate::view::{BlankPrompt, Choice, Input};

fn class_choice(card: &ClassCard) -> Choice {
    Choice::new(slug(&card.name), &card.name).detail(format!("{} XP", card.xp))
}

pub fn blank_prompt(
    campaign: &Campaign,
    name: &str,
    words: &[String],
    library: &Library,
) -> Option<BlankPrompt> {
    let asked = campaign
        .questions
        .first()
        .and_then(|question| if let Query::Effect(key, _) = question.query { Some(key) } else { None });
    let named =
        words.iter().skip(1).find_map(|word| campaign.team.values().find(|member| member.hero.id == *word));
    let member = named.or(asked.and_then(|key| campaign.team.get(&key)));
    let items =
        |ids: &[String]| BlankPrompt::new("which item?", Input::Search(campaign.item_choices(ids, library)));
    let agendas = |how: AgendaUse| {
        let choice = |agenda: &Agenda| {
            Choice::new(&agenda.id, &agenda.name).detail(format!("{} influence", agenda.influence)).about(
                library.text(Deck::Agenda, &agenda.id).map_or(agenda.reminder.clone(), |text| text.summary()),
            )
        };
        BlankPrompt::pick(
            "which Agenda?",
            campaign
                .agendas_for(how)
                .into_iter()
                .filter_map(|id| campaign.agendas.get(id))
                .map(|agenda| choice(agenda)),
        )
        .kept_by(Seat::Imperial)
    };
    let owned_cards = || library.cards().values().filter(|card| campaign.collection.owns_any(&card.products));
    let preparation = campaign.preparation.as_ref();
    Some(match name {
        "member" | "taker" => {
            let item =
                words.get(1).filter(|_| words[0] == "buy").and_then(|id| Some(&**campaign.items.get(id)?));
            let prompt = if name == "taker" { "to whom?" } else { "which hero?" };
            BlankPrompt::pick(
                prompt,
                campaign.team.values().map(|member| campaign.member_choice(member, item, library)),
            )
        }
        "offered" => items(&campaign.offer),
        "deck-item" => {
            let is_for_the_offer = words.first().is_some_and(|verb| verb == "offer");
            let mut deck = campaign.item_deck.clone();
            deck.retain(|id| !(is_for_the_offer && campaign.offer.contains(id)));
            items(&deck)
        }
        "drawn-items" => {
            let (tiers, named) = (campaign.tiers_on_sale(), words.iter().skip(2).collect::<Vec<_>>());
            let mut deck = campaign.item_deck.clone();
            deck.retain(|id| {
                !named.contains(&id) && campaign.items.get(id).is_some_and(|item| tiers.contains(&item.tier))
            });
            let choices = campaign.item_choices(&deck, library).into_iter();
            let choices = choices
                .map(|choice| Choice { template: format!("{} {{drawn-items}}", choice.template), ..choice });
            let finished =
                (!named.is_empty()).then(|| Choice::new("", format!("That is all {}", named.len())));
            BlankPrompt::new(
                "type a few letters of a card, then Enter",
                Input::Search(finished.into_iter().chain(choices).collect()),
            )
        }
        "modification" => {
            let member = member?;
            let parts = member
                .cards
                .iter()
                .filter(|card| !campaign.mounts_for(member, &card.name, library).is_empty());
            let on = |card: &Owned| format!("on {}", card.on.as_deref().unwrap_or("no weapon"));
            BlankPrompt::pick(
                "which modification?",
                parts.map(|card| Choice::new(slug(&card.name), &card.name).detail(on(card))),
            )
        }
        "mount" => {
            let (member, typed) = (member?, words.last()?);
            let mounts =
                campaign.mounts_for(member, &member.cards.get(member.find_card(typed).ok()?)?.name, library);
            let weapons = mounts
                .into_iter()
                .map(|(weapon, bar)| Choice::new(slug(&weapon), weapon).about(bar.unwrap_or_default()));
            BlankPrompt::pick("on which weapon?", weapons.chain([Choice::word("none")]))
        }
        "owned" => {
            let member = member?;
            let selling = words.first().is_some_and(|verb| verb == "sell");
            let price = |card: &Owned| {
                if !selling {
                    String::new()
                } else if member.bar_to_selling(card).is_some() {
                    "not for sale".into()
                } else {
                    format!("{} cr", campaign.sale_price(card))
                }
            };
            BlankPrompt::pick(
                "which card?",
                member.cards.iter().map(|card| {
                    Choice::new(slug(&card.name), &card.name)
                        .detail(price(card))
                        .about(campaign.summary_for(member, &card.name, library))
                }),
            )
        }
        "carried" if member.is_some() => {
            let weapons = member.into_iter().flat_map(|member| {
                member.cards.iter().filter(|card| campaign.weapon_of(member, card, library).is_some())
            });
            BlankPrompt::pick("which weapon?", weapons.map(|card| Choice::new(slug(&card.name), &card.name)))
        }
        "class-card" => BlankPrompt::pick(
            format!("which card? ({} XP to spend)", member?.xp),
            member?.unlearned().filter_map(|card| {
                Some(class_choice(card).about(campaign.summary_for(member?, &card.name, library)))
            }),
        ),
        "imperial-card" => BlankPrompt::pick(
            format!("which card? ({} XP to spend)", campaign.imperial_xp),
            campaign.unbought_class_cards().map(|card| {
                class_choice(card).about(
                    library
                        .text_for_side(&card.name, Seat::Imperial)
                        .map(|text| text.summary())
                        .unwrap_or_default(),
                )
            }),
        ),
        "offer-change" => BlankPrompt::menu(
            "what?",
            [
                ("clear", "clear the app's draw"),
                ("add {deck-item}", "add a card drawn at the table"),
                ("drawn {drawn-items}", "enter all that were drawn"),
            ],
        ),
        "any-mission" => {
            let is_active = |script: &Script| campaign.active.iter().any(|active| active.id == script.id);
            let is_likely = |script: &Script| match words.first().map(String::as_str) {
                Some("grant") => is_active(script),
                _ => campaign.current_row().is_some_and(|row| belongs_in(row, script)),
            };
            let mut missions: Vec<_> = library
                .missions()
                .values()
                .filter(|script| campaign.collection.owns(&script.product))
                .collect();
            missions.sort_by_key(|script| !is_likely(script));
            let choices = missions.into_iter().map(|script| {
                let active = if is_active(script) { ", active" } else { "" };
                Choice::new(&script.id, &script.name)
                    .detail(format!("{}{active}", library.product_title(&script.product)))
            });
            BlankPrompt::new("which mission?", Input::Search(choices.collect()))
        }
        "gift" => BlankPrompt::menu(
            "what?",
            [
                ("item {deck-item} {member}", "an item"),
                ("class {member} {class-card}", "a hero's Class card"),
                ("reward {member} {reward-card}", "a hero's Reward card"),
                ("imperial-class {imperial-card}", "an Imperial Class card"),
                ("imperial-reward {reward-card}", "an Imperial Reward card"),
                ("ally {any-ally}", "an ally"),
                ("villain {any-villain}", "a villain"),
                ("side-mission {any-mission}", "make a side mission active, or not"),
            ],
        ),
        "reward-card" => {
            let known = library
                .deck(Deck::Reward)
                .map(|text| Choice { template: format!("\"{}\"", text.name), ..text_choice(text, library) });
            BlankPrompt::new(
                "which Reward card?",
                Input::Search(known.chain([Choice::new("{name}", "another")]).collect()),
            )
        }
        "any-ally" => BlankPrompt::pick(
            "which ally?",
            owned_cards().filter(|card| can_be_ally(card)).map(|card| card_choice(card)),
        ),
        "any-villain" => {
            let villains = owned_cards().filter(|card| {
                card.unique && card.affiliation != Affiliation::Rebel && card.serves_in(PlayMode::Campaign)
            });
            BlankPrompt::pick("which villain?", villains.map(|card| card_choice(card)))
        }
        "agenda-deed" => BlankPrompt::menu(
            "what?",
            [
                ("buy {drawn-agenda}", "buy"),
                ("play {secret-agenda}", "play"),
                ("discard {held-agenda}", "discard"),
                ("shuffle {held-agenda}", "shuffle back"),
                ("drawn {deck-agenda}", "enter one drawn at the table"),
                ("take {deck-agenda}", "take one at no cost"),
            ],
        ),
        "drawn-agenda" => agendas(AgendaUse::Buy),
        "secret-agenda" => agendas(AgendaUse::Play),
        "held-agenda" => agendas(AgendaUse::Discard),
        "deck-agenda" => agendas(AgendaUse::Take),
        "preparation" => BlankPrompt::menu(
            "what?",
            [
                ("open {open-group}", "add an open group"),
                ("drop {picked-group}", "put one back"),
                ("count {amount}", "open groups allowed"),
                ("ally {earned-ally}", "ally"),
                ("threat-level {amount}", "threat level"),
                ("by-the-book", "play missions by the book"),
                ("scripted", "play missions by their scripts"),
            ],
        ),
        "open-group" => {
            let legal = owned_cards().filter(|card| {
                preparation
                    .is_some_and(|preparation| campaign.bar_on_open(preparation, card, library).is_none())
            });
            BlankPrompt::new("which group?", Input::Search(legal.map(|card| card_choice(card)).collect()))
                .kept_by(Seat::Imperial)
        }
        "picked-group" => BlankPrompt::pick(
            "which group?",
            preparation?.open.iter().filter_map(|id| library.cards().get(id)).map(|card| card_choice(card)),
        )
        .kept_by(Seat::Imperial),
        "earned-ally" => {
            let allies = campaign
                .possible_allies(&preparation?.script, library)
                .into_iter()
                .map(|card| card_choice(card));
            BlankPrompt::pick("which ally?", allies.chain([Choice::word("none")]))
        }
        "reward" => BlankPrompt::menu(
            "which?",
            [
                ("credits {number}", "the team's credits"),
                ("hero-xp {count:XP-for-each-hero}", "hero XP"),
                ("imperial-xp {count:Imperial-XP}", "Imperial XP"),
                ("influence {count:influence}", "influence"),
                ("card {reward-card}", "add a Reward card"),
                ("ally {any-ally}", "add an ally"),
                ("villain {any-villain}", "add a villain"),
                ("clear", "drop the cards, allies and villains"),
            ],
        ),
        "value" if !campaign.is_on_the_map() => BlankPrompt::menu(
            "which value?",
            [
                ("credits {number}", "credits"),
                ("xp {member} {number}", "a hero's XP"),
                ("imperial-xp {number}", "Imperial XP"),
                ("influence {number}", "influence"),
            ],
        ),
        _ => return None,
    })
}
