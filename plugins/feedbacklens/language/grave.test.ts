import { expect, it } from "vitest";
import { findGrave } from "./grave";

it.each(
  Object.entries({
    data_loss: [
      "The upgrade wiped all of my sketch files",
      "It erased months of recordings",
      "My recipes have all vanished",
      "I don&#39;t know why, but I LOST MY SAVED GAMES",
      "I lost two weeks' worth of journal entries",
      "Updated and lost all my tabs",
      "It froze, losing all the recorded audio",
      "All my invoices vanished after the update",
      "All of our custom templates have suddenly disappeared",
      "I lost all my tabs and my patience",
      "We lost important recordings",
      "All my drafts got deleted overnight",
      "换了手机，存档全部不见了",
    ],
    safety: [
      "The charger melted on my desk",
      "The toaster caught fire",
      "The handle burnt my hand",
      "It gave me dangerous medical advice",
      "The bot told me to stop taking my insulin",
      "It recommended a lethal dose of paracetamol",
      "We both had food poisoning",
      "插座用了两天就冒烟",
    ],
    security: [
      "My profile got hacked on Sunday",
      "Somebody logged into my account from abroad",
      "It showed me another customer's address",
      "Passwords are emailed in plain text",
      "我的账号被盗了",
    ],
    wrong_charge: [
      "You billed my card twice",
      "I was charged $40 after I cancelled",
      "I unsubscribed in May and am still being billed",
      "Money was deducted but no ticket came",
      "这个月被重复扣费",
    ],
  }).flatMap(([grave, texts]) => texts.map((text) => [text, grave])),
)("takes %s for %s", (text, grave) => {
  expect(findGrave(text)).toBe(grave);
});

it.each([
  "They lost my bag",
  "They lost all my checked luggage",
  "I lost all my free time to this game",
  "I am losing all my patience",
  "I lost all the respect I had for them",
  "All my worries vanished",
  "All my invoices have not vanished",
  "I never lost all my tabs",
  "No dangerous medical advice so far",
  "My doctor told me to stop taking my pills",
  "this playlist is fire",
  "A real life hack",
  "I have never lost my notes",
  "I haven’t been charged twice since",
  "I would've lost all my files without it",
  "No more data loss",
  "I deleted my old photos to make room",
  "What if my account is hacked?",
  "I'm afraid my card was compromised",
  "I charged it twice on the trip",
  "They charged me twice as much as the shop next door",
  "My messages have gone through",
  "用了一年，没有出现数据丢失",
  "再也不怕账号被盗",
  "带漏电保护",
])("finds nothing grave in %s", (text) => {
  expect(findGrave(text)).toBeNull();
});
