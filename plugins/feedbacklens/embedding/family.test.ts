import { expect, it } from "vitest";
import { familyFor } from "./family";

const ENGLISH = [
  "The app crashes when I open my cart",
  "good",
  "Sync broken",
  "Love the café finder 👍",
  "👍",
];
const copies = (texts, count) => Array.from({ length: count }, (_, at) => texts[at % texts.length]);

it.each([
  "登录总是失败",
  "ログインできません",
  "Приложение не открывается",
  "La aplicacion se cierra sola",
  "Die Suche geht nicht mehr",
  "Impossible de payer avec ma carte",
  "aplikasi tidak bisa dibuka",
  "Programu hii inafungwa kila mara ninapojaribu kulipa bili yangu",
])("takes the multilingual model for %s", (text) => {
  expect(familyFor(copies([text], 20))).toBe("multilingual");
});

it("takes the English model only when nearly every text is English, wherever the others stand", () => {
  const mixed = (foreign) => [
    ...copies(ENGLISH, 10_000),
    ...copies(["No puedo pagar con mi tarjeta"], foreign),
  ];
  expect([0, 200, 1000].map((foreign) => familyFor(mixed(foreign)))).toEqual([
    "english",
    "english",
    "multilingual",
  ]);
  expect(familyFor([])).toBe("english");
});
