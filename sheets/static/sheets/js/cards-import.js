// Choosing the same file again is no change to a browser, so forget one that was refused.
const input = document.getElementById("deck-file");
input.form.addEventListener("refused", () => (input.value = ""));
