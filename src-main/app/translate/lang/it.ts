import type { LanguageWording } from './language-wording.ts'

export const it: LanguageWording = {
  maker: {
    unknown: 'Anonimo',
    or: 'o',
    qualified: {
      'attributed to': (name) => `Attribuito a ${name}`,
      'formerly attributed to': (name) => `Già attribuito a ${name}`,
      after: (name) => `Copia da ${name}`,
      'and workshop': (name) => `${name} e bottega`,
      'workshop of': (name) => `Bottega di ${name}`,
      'studio of': (name) => `Bottega di ${name}`,
      'circle of': (name) => `Cerchia di ${name}`,
      'school of': (name) => `Scuola di ${name}`,
      'follower of': (name) => `Seguace di ${name}`,
      'pupil of': (name) => `Allievo di ${name}`,
      'manner of': (name) => `Maniera di ${name}`,
      'style of': (name) => `Nello stile di ${name}`,
      'imitator of': (name) => `Imitatore di ${name}`,
      'forgery of': (name) => `Falso alla maniera di ${name}`,
    },
  },
  dates: { circa: 'circa', before: 'prima del', after: 'dopo il' },
  doubts: {
    hedge: String.raw`probabil, possibil, forse, puo\b, possono, potrebb, sembr, pare\b, apparente, verosimil, suppo[ns], presum, presunt, [sa][av]r?ebbe,
      si dice, detto, cred, pensa, ritien, ritenut, sugger, secondo, tradizion, leggenda, quasi cert, narra, racconta`,
    attribution: 'attribu, ascritt',
    approximation: String.raw`circa, intorno, attorno, verso\b, ca?\., approssim, quasi\b`,
    hand: 'bottega, studio, atelier, laboratorio, cerchia, ambito, seguac, scuola, imitator, copi, replica',
  },
  numbers: String.raw`due\b|second|entramb|doppi, tre\b|terz, quattro|quart, cinque|quint, sei\b|sest, sette|settim, otto|ottav, nove|non[oa],
    dieci|decim, undic, dodic, tredic, quattordic, quindic, sedic, diciassett, diciott, diciannov, vent[ie], cent, mill|\w*mila`,
  terms: {
    machine: 'Testo redatto automaticamente',
    mixed: 'Testo redatto automaticamente e rivisto',
    machineTranslated: 'Traduzione automatica',
    adaptedFrom: 'Adattato da',
    notApproved: 'Non approvato',
  },
  examples: [
    'Questo ritratto raffigura una donna seduta, in abito blu, su uno sfondo scuro.',
    'Era probabilmente la moglie di Jens Harnoll, pittore danese noto soprattutto per le sue quiete vedute di porti.',
    'Qui l’artista ambienta la scena tra gli alberi, sotto un cielo nuvoloso, come fece spesso intorno al 1850.',
  ],
}
