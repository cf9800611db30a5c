// Finding a query in a text, whatever the script, letter case, width and spacing of either.
function searcher(plainForms) {
  const known = new Map();
  function foldCharacter(character) {
    if (!known.has(character)) {
      const plain = [...character.normalize("NFKC")].map((each) => plainForms[each] ?? each).join("");
      known.set(character, plain.toLowerCase().replace(/[\s\p{Cf}]/gu, ""));
    }
    return known.get(character);
  }
  const fold = (text) => Array.from(text, foldCharacter).join("");

  // Wraps each match of a folded query in <mark>. A match may run over several text nodes; labels are passed over.
  function highlight(root, query) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(".bar")) nodes.push(walker.currentNode);
    const text = nodes.map(({ data }) => fold(data)).join("");
    const matched = new Uint8Array(text.length);
    for (let at = text.indexOf(query); at >= 0; at = text.indexOf(query, at + 1)) matched.fill(1, at, at + query.length);
    let place = 0;
    for (const node of nodes) {
      const runs = [];
      for (const character of node.data) {
        const inside = matched.subarray(place, (place += foldCharacter(character).length)).includes(1);
        if (runs.at(-1)?.inside === inside) runs.at(-1).text += character;
        else runs.push({ inside, text: character });
      }
      node.replaceWith(...runs.map(({ inside, text }) => (inside ? element("mark", {}, text) : text)));
    }
  }
  return { fold, highlight };
}
