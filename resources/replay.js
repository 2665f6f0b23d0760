// Gives each game a board. A move carries its position, so the page needs no rules of chess.
// The page defines LABELS, the texts of the buttons in its language, before this script.
const NAMES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const keysOf = new Map();
let clicked = null;

function drawing(step, flipped) {
  const corner = (square) => {
    const [file, rank] = [square % 8, square >> 3];
    return flipped ? [45 * (7 - file), 45 * rank] : [45 * file, 45 * (7 - rank)];
  };
  const [placement, ...squares] = step.dataset.at.split(" ");
  let svg = `<use href="#squares${flipped ? "-flipped" : ""}"/>`;
  for (const [x, y] of squares.map(corner)) svg += `<rect class="last" x="${x}" y="${y}" width="45" height="45"/>`;
  placement.split("/").forEach((row, fromTop) => {
    [...row.replace(/\d/g, (gap) => " ".repeat(gap))].forEach((letter, file) => {
      const name = NAMES[letter.toLowerCase()];
      const place = corner(8 * (7 - fromTop) + file).join(" ");
      if (name) svg += `<use href="#${letter < "a" ? "white" : "black"}-${name}" transform="translate(${place})"/>`;
    });
  });
  return `${svg}<g transform="rotate(${flipped ? 180 : 0} 180 180)">${step.dataset.shapes || ""}</g>`;
}

for (const game of document.querySelectorAll("section[data-at]")) {
  const steps = [game, ...game.querySelectorAll("[data-after]")];
  const parent = (step) => steps[step.dataset.after];
  const firstChild = new Map(steps.slice(1).reverse().map((step) => [parent(step), step]));
  const child = (step) => firstChild.get(step);
  const panel = document.createElement("aside");
  panel.innerHTML = '<svg viewBox="0 0 360 360" role="img"></svg><div></div>';
  panel.firstChild.setAttribute("aria-label", LABELS.board);
  let [current, flipped] = [game, "flipped" in game.dataset];

  function show(step, follow) {
    current.classList.remove("current");
    current = step || current;
    if (current !== game) current.classList.add("current");
    panel.firstChild.innerHTML = drawing(current, flipped);
    if (follow && current !== game) current.scrollIntoView({ block: "nearest" });
  }

  function last() {
    let step = current;
    for (let next = child(step); next; next = child(next)) step = next;
    return step;
  }

  const actions = [
    ["Home", "|\u2039", LABELS.start, () => game],
    ["ArrowLeft", "\u2039", LABELS.back, () => parent(current)],
    ["ArrowRight", "\u203a", LABELS.forward, () => child(current)],
    ["End", "\u203a|", LABELS.end, last],
    ["f", LABELS.flip, LABELS.flipBoard, () => void (flipped = !flipped)],
  ];
  const byKey = (key) => {
    const action = actions.find(([own]) => own === key);
    if (action) show(action[3](), true);
    return Boolean(action);
  };
  for (const [key, text, name] of actions) {
    const button = Object.assign(document.createElement("button"), { textContent: text, title: name, ariaLabel: name });
    button.onclick = () => byKey(key);
    panel.lastChild.append(button);
  }
  game.addEventListener("click", (event) => {
    clicked = game;
    const move = event.target.closest("[data-after]");
    if (move) show(move);
  });
  game.prepend(panel);
  game.classList.add("playable");
  show(game);
  keysOf.set(game, byKey);
}

document.addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.altKey || event.metaKey);
  // The keys are for the game that was clicked while that is in view, and then for the one that is.
  const isInView = (game) => {
    const area = game?.getBoundingClientRect();
    return area && area.bottom > innerHeight / 3 && area.top < innerHeight;
  };
  const game = [clicked, ...keysOf.keys()].find(isInView) ?? clicked;
  if (isPlain && keysOf.get(game)?.(event.key)) event.preventDefault();
});
