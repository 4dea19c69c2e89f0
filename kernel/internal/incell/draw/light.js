// The body of a pointer handler on a solved word search. Its lines are joined, so each statement ends with a semicolon.
// The rings are a background image, so they are lit by adding a style sheet to that image.
const words = (element) => element?.dataset.words.split(' ') ?? [];
const lit = words(event.target.closest('[data-words]'));
for (const element of this.querySelectorAll('[data-words]')) {
  const faded = lit.length && !words(element).some((word) => lit.includes(word));
  element.style.filter = faded ? 'opacity(.35)' : '';
}
const grid = this.querySelector('.pb-grid');
if (!grid) return;
// A live view puts each new board in the same element, so nothing can be kept there.
const plain = atob(grid.style.backgroundImage.match(/,([^"')]*)/)[1]).replace(/<style>.*<\/style>/, '');
const sheet = `<style>[class]{display:none}.w${lit.join(',.w')}{display:inline;fill-opacity:.3;stroke-opacity:1;stroke-width:2}</style>`;
const rings = lit.length ? plain.replace('</svg>', sheet + '</svg>') : plain;
grid.style.backgroundImage = grid.style.backgroundImage.replace(/,[^"')]*/, ',' + btoa(rings));
