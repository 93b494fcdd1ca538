import type { LanguageWording } from './language-wording.ts'

/** A German label puts most qualifiers after the name, which then needs no case ending. */
const followedBy = (qualifier: string) => (name: string) => `${name} (${qualifier})`

export const de: LanguageWording = {
  maker: {
    unknown: 'Unbekannt',
    or: 'oder',
    qualified: {
      'attributed to': followedBy('zugeschrieben'),
      'formerly attributed to': followedBy('ehemals zugeschrieben'),
      after: (name) => `Nach ${name}`,
      'and workshop': (name) => `${name} und Werkstatt`,
      'workshop of': followedBy('Werkstatt'),
      'studio of': followedBy('Atelier'),
      'circle of': followedBy('Umkreis'),
      'school of': followedBy('Schule'),
      'follower of': followedBy('Nachfolge'),
      'pupil of': followedBy('Schüler'),
      'manner of': (name) => `In der Art von ${name}`,
      'style of': (name) => `Im Stil von ${name}`,
      'imitator of': followedBy('Nachahmer'),
      'forgery of': (name) => `Fälschung in der Art von ${name}`,
    },
  },
  epithets: { 'the Elder': 'der Ältere', 'the Younger': 'der Jüngere' },
  dates: { circa: 'um', before: 'vor', after: 'nach' },
  decade: (year) => `${year}er Jahre`,
  centuryParts: { early: 'frühes', mid: 'Mitte', late: 'spätes' },
  century: (_, number) => `${number}. Jahrhundert`,
  doubts: {
    hedge: String.raw`(?:hochst)?wahrscheinlich, vermut, wohl\b, vielleicht, moglich, eventuell, konn?te, kann, konnen, durfte, mag\b, soll,
      (?:er|an)?schein, schien, offenbar, angeblich, mutmass, (?:ge)?glaub, angenommen, annahm, nimmt, (?:ge)?sagt, heisst es, gilt, gelten, galt, laut\b,
      zufolge, gemass, legende, sage\b, uberliefer, tradition, deute[nt], nahe\b, nahele, sugger, fast sicher, ziemlich sicher, meint, hielt`,
    attribution: 'zugeschrieben, zuschreib, zuzuschreib, schreibt, schrieb, zugeordnet, zugewiesen',
    approximation: String.raw`um\b, etwa\b, ungefahr, circa, zirka, ca?\., rund\b, gegen\b, fast\b, nahezu`,
    hand: String.raw`\w*werkstatt, atelier, studio, umkreis, umfeld, kreis, nachfolge, anhanger, \w*schule, nachahm, \w*kopie, replik`,
  },
  numbers: String.raw`zwei|beide|doppel, drei|dritt, vier, funf, sechs, sieb, acht, neun, zehn, elf, zwolf, dreizehn, vierzehn, funfzehn,
    sechzehn, siebzehn, achtzehn, neunzehn, zwanzig, \w*hundert, \w*tausend`,
  terms: {
    machine: 'Maschinell verfasster Text',
    mixed: 'Maschinell verfasster, redigierter Text',
    machineTranslated: 'Maschinelle Übersetzung',
    adaptedFrom: 'Nach',
    notApproved: 'Nicht freigegeben',
  },
  examples: [
    'Flusslandschaft mit Fähre bei Köln',
    'Bildnis einer Dame, genannt Margarete von Burgund',
    'Die Mahlzeit des alten Fischers',
    'Öl auf Eichenholz, 41 x 33,5 cm',
    'Dieses Porträt zeigt einen sitzenden, bärtigen Mann in schwarzer Kleidung mit weißem Kragen vor einer Landschaft im Hintergrund.',
    'Harnoll war ein führender Vertreter der dänischen Landschaftsmalerei des 19. Jahrhunderts und ist vor allem für seine stillen Hafenansichten bekannt.',
    'Hier lässt der Künstler die Szene unter Bäumen spielen, mit einem Hund und Hügeln im Hintergrund.',
    'Der Maler stützte sich bei der Komposition wahrscheinlich auf einen Kupferstich und wandte den Kopf der Dargestellten dem Betrachter zu.',
    'Das Bild zeigt einen Tisch mit einem Korb unter bewölktem Himmel.',
    'Skarn, die in Rom ausgebildet wurde, entwickelte ein bleibendes Interesse an antiker Skulptur, das sich ab etwa 1850 in ihrem Werk widerspiegelt.',
    'Hier zeigt der Künstler auch eine Lampe und Bücher.',
  ],
}
