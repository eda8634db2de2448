// The pages that `affray serve` has, by their addresses.

import { startRouter } from "./router.js";

startRouter([
  ["/", () => import("./town/welcome.js"), "Welcome"],
  ["/pair", () => import("./town/pair.js"), "Pair this device"],
  ["/town/:hero", () => import("./town/home.js"), "Home Town"],
  ["/quests/:hero", () => import("./town/quests.js"), "Quest Log"],
  ["/hospital/:hero", () => import("./town/hospital.js"), "Hospital"],
  ["/shop/:hero", () => import("./town/shop.js"), "Shop"],
  ["/temples/:hero", () => import("./town/temples.js"), "Temples"],
  ["/temple/:hero/:temple/:floor/:x/:y", () => import("./town/temples.js"), "Temples"],
  ["/master", () => import("./master/page.js"), "Game Master"],
  ["/master/:section", () => import("./master/page.js"), "Game Master"],
  ["/battle", () => import("./battle/page.js"), "Battle"],
  ["/battle/:hero/quest/:quest", () => import("./battle/page.js"), "Battle"],
  ["/battle/:hero/temple/:temple/:floor/:x/:y", () => import("./battle/page.js"), "Battle"],
  ["/battle/:hero/free", () => import("./battle/page.js"), "Battle"],
  ["/battle/:hero/free/:beasts", () => import("./battle/page.js"), "Battle"],
  ["/arena", () => import("./arena/lobby.js"), "Arena"],
  ["/arena/fight", () => import("./arena/page.js"), "Arena"],
  ["/workbench", () => import("./workbench/start.js"), "Workbench"],
  ["/workbench/game", () => import("./workbench/page.js"), "Workbench"],
]);
