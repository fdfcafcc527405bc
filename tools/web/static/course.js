// Paper cannot unfold an answer.
addEventListener("beforeprint", () => {
  for (const answer of document.querySelectorAll("article details")) answer.open = true;
});
