// The abridged text tower is fitted on one of these sets. It is far less exact on texts that are unlike its samples.

const THINGS = [
  'oak',
  'a swallow',
  'lute',
  'lighthouse',
  'pomegranate',
  'copper kettle',
  'spinning wheel',
  'barn owl',
  'atlantic salmon',
  'common poppy',
  'leaning tower of pisa',
  'rialto bridge',
  'mount fuji',
  'steam locomotive',
  'cheddar cheese',
  'greyhound',
  'a photo of a bicycle',
  'a photo of a red deer',
  'a photo of a gothic cathedral',
  'a photo of a suit of armour',
  'a painting of a stormy sea',
  'a painting of the flight into egypt',
  'a still life with lemons and a knife',
  'a painting by rembrandt',
  'a painting by artemisia gentileschi',
  'a painting by katsushika hokusai',
  'a painting by élisabeth vigée le brun',
  'a painting by pieter bruegel the elder',
  'the night watch, a painting by rembrandt van rijn',
  'a woman in a blue dress',
  'two men playing cards',
  'a woodcut from the sixteenth century',
]

const toList = (text: string) => text.split(/;\s+/)

const PAINTERS = toList(`Titian; Rembrandt; Giotto; Paul Cézanne;
Mary Cassatt; Katsushika Hokusai; Artemisia Gentileschi; Élisabeth Vigée Le Brun;
Pieter Bruegel the Elder; Jacob van Ruisdael; J. M. W. Turner; Ilya Repin;
Amrita Sher-Gil; Qi Baishi; Józef Chełmoński; Akseli Gallen-Kallela;
Giovanni Battista Piazzetta; Thomas Smith; Anna Ancher; José María Velasco;
Ben Enwonwu; Master of the Female Half-Lengths; William Henry Hunt; Károly Ferenczy`)

const SUBJECTS = toList(`Jupiter; Saint Catherine of Alexandria; the Flight into Egypt; Judith and Holofernes;
Hezekiah; a stormy sea; Adoration of the Shepherds; Polyxena`)

const WORKS = toList(`The Night Watch by Rembrandt; Olympia by Édouard Manet;
The Hay Wain by John Constable; Las Meninas by Diego Velázquez;
Portrait of a Young Man by Sandro Botticelli; View of Delft by Johannes Vermeer;
The Kiss by Gustav Klimt; Madonna of the Goldfinch by Raphael;
Self-Portrait with a Straw Hat by Vincent van Gogh; The Raft of the Medusa by Théodore Géricault;
Nighthawks by Edward Hopper; Wanderer above the Sea of Fog by Caspar David Friedrich;
Saint Jerome in His Study by Antonello da Messina; The Child's Bath by Mary Cassatt;
Barge Haulers on the Volga by Ilya Repin; Composition VII by Wassily Kandinsky;
The Death of General Wolfe by Benjamin West; Bacchus and Ariadne by Titian;
Luncheon of the Boating Party by Pierre-Auguste Renoir; Still Life with Quince, Cabbage, Melon and Cucumber by Juan Sánchez Cotán;
Portrait of Madame de Pompadour by François Boucher; The Two Fridas by Frida Kahlo;
Ophelia by John Everett Millais; Assumption of the Virgin by Annibale Carracci;
The Horse Fair by Rosa Bonheur; Rain, Steam and Speed by J. M. W. Turner;
Ghent Altarpiece; Wilton Diptych;
Along the River During the Qingming Festival; Water Lilies;
The Hunt in the Forest; Madonna and Child with Four Saints`)

export const SAMPLE_TEXTS = {
  things: THINGS,
  names: [...PAINTERS.map((name) => `a painting by ${name}`), ...SUBJECTS.map((name) => `a painting of ${name}`)],
  works: WORKS.map((title) => `${title}, a painting`),
}
