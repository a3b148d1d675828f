// What is wrong with the slide on show, as a list of sentences.
window.faultsOfSlide = () => {
  const slide = document.querySelector("section.shown");
  const faults = [];
  const room = document.querySelector("#deck main").getBoundingClientRect();
  const stage = slide.querySelector(".stage").getBoundingClientRect();
  const body = slide.querySelector(".body");
  const scale = body.getBoundingClientRect().width / body.offsetWidth;
  const isOutside = (box, frame) =>
    box.left < frame.left - 2 || box.right > frame.right + 2 || box.top < frame.top - 2 || box.bottom > frame.bottom + 2;
  let smallest = Infinity;
  const texts = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, parent] = [texts.currentNode, texts.currentNode.parentElement];
    if (!text.data.trim() || parent.closest("svg, style, select") || !parent.checkVisibility()) continue;
    const range = document.createRange();
    range.selectNode(text);
    const onStage = body.contains(text);
    if (isOutside(range.getBoundingClientRect(), onStage && !parent.closest("math") ? stage : room)) faults.push(`cut off: ${text.data}`);
    if (!parent.closest("math, .explorer")) smallest = Math.min(smallest, parseFloat(getComputedStyle(parent).fontSize) * (onStage ? scale : 1));
  }
  if (isOutside(body.getBoundingClientRect(), stage)) faults.push("overflows");
  if (smallest < innerWidth / 80) faults.push(`text of ${smallest.toFixed(1)} px`);
  if (slide.matches(".picture")) {
    const box = body.getBoundingClientRect();
    if (Math.max(box.width / stage.width, box.height / stage.height) < 0.9) faults.push("does not fill the slide");
    if (box.width < innerWidth * 0.5) faults.push(`picture only ${Math.round(box.width)} px wide`);
  }
  return faults.map((fault) => `${location.hash} at ${innerWidth}: ${fault}`);
};
window.visited = [];
window.faults = [];
addEventListener("keyup", () => {
  visited.push(location.hash);
  faults.push(...faultsOfSlide());
}, true);
