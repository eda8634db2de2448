// Prizes: the real things that GP buy.

import { icon } from "../kit/icons.js";
import { nameField, numberField, record } from "./fields.js";
import { openForm, removal } from "./form.js";
import { addButton, card, chip, chips, heading, list } from "./parts.js";

/** @import {Prize} from "../types.js" */
/** @import {Desk, Section} from "./desk.js" */

/** @param {Desk} desk @param {Prize} [saved] */
function editPrize(desk, saved) {
  const fields = {
    name: nameField("Name", saved?.name ?? "", { placeholder: "Such as Pick the film" }),
    price: numberField("Price in GP", saved?.price ?? 10),
    stock: numberField("How many are left", saved?.stock ?? null, { blank: null, placeholder: "No limit" }),
  };
  const read = record("prize.", fields);
  const was = saved && { ...saved };
  openForm(
    desk,
    {
      title: saved ? "Edit prize" : "New prize",
      originals: { prize: was },
      save: async (send) => send({ action: "save_prize", prize: { ...read(), id: saved?.id }, was }),
      remove: saved && removal("prize", saved, "It leaves the shop. Any that were bought still wait for you."),
    },
    Object.values(fields),
  );
}

/** @type {Section} */
export const prizes = {
  title: "Prizes",
  icon: "gift",
  draw: (desk) => [
    heading(
      "Prizes",
      "Real treats that heroes buy with GP. Each purchase waits under Today until you hand it over.",
      addButton("New prize", () => editPrize(desk)),
    ),
    list(
      desk.view.prizes.map((prize) =>
        card(
          { key: prize.id, art: icon("gift"), title: prize.name, onclick: () => editPrize(desk, prize) },
          chips(
            chip("gp", `${prize.price} GP`),
            prize.stock !== null && (prize.stock ? chip("", `${prize.stock} left`) : chip("bad", "Sold out")),
          ),
        ),
      ),
      "The shop is empty.",
    ),
  ],
};
