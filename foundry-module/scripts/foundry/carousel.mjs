// The Retreat button in Carousel Combat Tracker (github.com/theripper93/combat-tracker-dock), which is a window
// of its own.

const MARK = "fof-carousel";

/**
 * Players are not shown the carousel's two columns of buttons, so they get a column for ours alone.
 * @param {HTMLElement} root
 */
function columnIn(root) {
  const theirs = root.querySelector(".buttons-container.right");
  if (game.user.isGM || !theirs) return theirs;
  const column = Object.assign(document.createElement("div"), { className: "buttons-container" });
  theirs.after(column);
  return column;
}

/**
 * @param {string} label
 * @param {(combatId: string) => unknown} retreat
 */
export function addCarouselButton(label, retreat) {
  /** @param {{combat?: {id: string} | null}} dock @param {HTMLElement} root */
  const place = (dock, root) => {
    if (root.querySelector(`.${MARK}`)) return;
    const className = `${MARK} icon ui-control fa-solid fa-person-running`;
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className,
      ariaLabel: label,
    });
    button.dataset.tooltip = label;
    button.addEventListener("click", () => dock.combat && retreat(dock.combat.id));
    columnIn(root)?.append(button);
  };
  Hooks.on(/** @type {any} */ ("renderCombatDock"), place);
  /** @type {any} */
  const open = "combatDock" in ui ? Reflect.get(ui, "combatDock") : null;
  if (open?.rendered) place(open, open.element);
}
