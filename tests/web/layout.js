// Looks at a page as a reader would, and returns a line for each thing that is wrong with it.
() => {
  const faults = [];
  const LEAST_CONTRAST = 4.5;
  const SMALLEST_PIXELS = 10;
  const quoted = (piece) => JSON.stringify(piece.text);

  // Each word is a piece, with a rectangle for each line that it is on.
  function pieces(root) {
    const found = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      const element = node.parentElement;
      if (!node.data.trim() || !element.checkVisibility() || element.closest("option, script")) continue;
      for (const word of node.data.matchAll(/\S+/g)) {
        const range = new Range();
        range.setStart(node, word.index);
        range.setEnd(node, word.index + word[0].length);
        found.push({ text: word[0], element, rectangles: [...range.getClientRects()] });
      }
    }
    return found;
  }

  function ancestors(element) {
    return element ? [element, ...ancestors(element.parentElement)] : [];
  }

  // It returns the part of a rectangle that is not cut off at the side, or null if it is scrolled out of view.
  function visiblePart(piece, rectangle) {
    let { left, right, top, bottom } = rectangle;
    for (const box of ancestors(piece.element)) {
      const style = getComputedStyle(box);
      const edges = box.getBoundingClientRect();
      if (style.overflowX === "visible") continue;
      const isBeyond = top < edges.top - 4 || bottom > edges.bottom + 4;
      if (isBeyond && style.overflowY === "auto") return null;
      if (isBeyond) faults.push(`${quoted(piece)} is cut at the top or the bottom`);
      left = Math.max(left, edges.left);
      right = Math.min(right, edges.right);
    }
    return { left, right: Math.min(right, innerWidth), top, bottom };
  }

  function checkWhole(piece) {
    const isFigure = /^[−+(]?[0-9][0-9.,-]*[)%]?$/.test(piece.text);
    // Only a name on a tab or over a card may end in dots.
    const mayBeShortened = piece.element.closest(".players span, .owner");
    const lines = new Set(piece.rectangles.map((rectangle) => Math.round(rectangle.top)));
    if (isFigure && lines.size > 1 && !piece.element.matches(".waiting")) faults.push(`${quoted(piece)} is broken`);
    piece.parts = piece.rectangles.map((rectangle) => {
      const part = visiblePart(piece, rectangle);
      const isCut = part && (part.right - part.left < rectangle.width - 1 || part.left < 0);
      if (isCut && !mayBeShortened) faults.push(`${quoted(piece)} is cut`);
      return part;
    });
    const cell = piece.element.closest("td, th, button, .button")?.getBoundingClientRect();
    const isOutside = (part) =>
      part && part.right > part.left && (part.left < cell.left - 1 || part.right > cell.right + 1);
    if (cell && piece.parts.some(isOutside)) faults.push(`${quoted(piece)} sticks out of its box`);
  }

  function luminance(colour) {
    const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = colour.match(/[\d.]+/g).map((value) => linear(value / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  }

  function checkReadable(piece) {
    const style = getComputedStyle(piece.element);
    const backgrounds = ancestors(piece.element).map((box) => getComputedStyle(box).backgroundColor);
    const ink = luminance(piece.element.closest("svg") ? style.fill : style.color);
    const paper = luminance(backgrounds.find((colour) => !colour.startsWith("rgba")));
    const contrast = (Math.max(ink, paper) + 0.05) / (Math.min(ink, paper) + 0.05);
    if (contrast < LEAST_CONTRAST) faults.push(`${quoted(piece)} has a contrast of ${contrast.toFixed(1)}`);
    if (Number.parseFloat(style.fontSize) < SMALLEST_PIXELS) faults.push(`${quoted(piece)} is ${style.fontSize} high`);
  }

  // A line's rectangle has room above and below its letters, which two lines may share.
  function overlap(one, other) {
    const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
    const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
    return across > 1 && down > 0.3 * Math.min(one.bottom - one.top, other.bottom - other.top);
  }

  function checkApart(all) {
    const parts = all.flatMap((piece) => piece.parts.filter(Boolean).map((part) => ({ ...part, piece })));
    parts.sort((one, other) => one.top - other.top);
    parts.forEach((one, position) => {
      for (let next = position + 1; parts[next]?.top < one.bottom; next++) {
        const isAnotherWord = one.piece !== parts[next].piece;
        if (isAnotherWord && overlap(one, parts[next]))
          faults.push(`${quoted(one.piece)} overlaps ${quoted(parts[next].piece)}`);
      }
    });
  }

  scrollTo(0, document.body.scrollHeight); // There the dock has room of its own.
  const all = pieces(document.querySelector("dialog[open]") ?? document.body);
  all.forEach(checkWhole);
  all.forEach(checkReadable);
  checkApart(all.filter((piece) => !piece.element.closest(".owner") || scrollY === 0));
  scrollTo(0, 0);
  for (const box of document.querySelectorAll("html, body *")) {
    const scrolls = box.matches("html") || getComputedStyle(box).overflowX === "auto";
    if (scrolls && box.scrollWidth > box.clientWidth + 1) faults.push(`${box.tagName} scrolls sideways`);
  }
  for (const table of document.querySelectorAll(".figures")) {
    const visibleCells = (row) => [...row.cells].filter((cell) => cell.checkVisibility()).length;
    const isInColumns = getComputedStyle(table).display === "table";
    if (isInColumns && new Set([...table.rows].map(visibleCells)).size > 1)
      faults.push("A figure is in the wrong column");
  }
  return all.length > 0 ? [...new Set(faults)] : ["The page has no text"];
};
