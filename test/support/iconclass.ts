/** A few entries in the manner of Iconclass (CC0), under the names of its files. */
export const ICONCLASS_FILES = {
  'txt/en/txt_en_0_1.txt': `1|Religion and Magic
11H|saints
11H(...)|male saints (with NAME)
11H(BAVO)|the hermit Bavo of Ghent; possible attributes: falcon, hollow tree, purse, stone, sword
11H(BAVO)2|the hermit Bavo of Ghent; possible attributes: falcon - early life of male saint
11H(COSMAS & DAMIAN)|the twin-brothers Cosmas and Damian(us), martyrs and physicians
11H(JOHN)|the apostle John the Evangelist; possible attributes: book, cauldron
11H(JOHN NEPOMUK)|the martyr John Nepomuk; possible attributes: book, crucifix
11HH(...)|female saints (with NAME)
`,
  'txt/en/txt_en_5_6_7_8.txt': `5|Abstract Ideas and Concepts
71C|Genesis: the patriarchs
71C221|Abraham marries Keturah (Genesis 25:1)
73F21536|contest between Peter and Simon Magus on the Forum (the dispute before Nero; Paul may be present)
73F215365|Peter prays: Simon falls down and dies afterwards
83|specific works of literature
`,
  'txt/en/txt_en_9.txt': `9|Classical Mythology and Ancient History
92D1|(story of) Cupid, Amor (Eros)
92D1916|cupids: 'amores', 'amoretti', 'putti'
94D22|Philoctetes, wounded in the foot, is left behind
94D221|Philoctetes is bitten by a snake
94H12|Philoctetes is fetched from Lemnos by Ulysses and Diomedes
95A(...)|the Greek heroic legends (II): heroes (with NAME)
95A(PARIS)|(story of) Paris
96B325|Dido building Carthage
96B3251|Aeneas watches Dido building Carthage
98B(...)|male persons from classical history (with NAME)
98B(NERO)|(story of) Nero, the Roman emperor
98B(SENECA)|(story of) Seneca
98B(SENECA)6|suffering, misfortune of Seneca
98B(SENECA)68|death of Seneca: at Nero's order he cuts his veins
98B(SENECA)681|Nero hears of the death of Seneca
`,
}

export function writeIconclass(folder, name = 'data', files = ICONCLASS_FILES) {
  for (const [file, content] of Object.entries(files)) folder.write(`${name}/${file}`, content)
  return folder.path(name)
}
