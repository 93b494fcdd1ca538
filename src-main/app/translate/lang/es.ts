import type { LanguageWording } from './language-wording.ts'

export const es: LanguageWording = {
  maker: {
    unknown: 'Anónimo',
    or: 'o',
    qualified: {
      'attributed to': (name) => `Atribuido a ${name}`,
      'formerly attributed to': (name) => `Antes atribuido a ${name}`,
      after: (name) => `Según ${name}`,
      'and workshop': (name) => `${name} y taller`,
      'workshop of': (name) => `Taller de ${name}`,
      'studio of': (name) => `Taller de ${name}`,
      'circle of': (name) => `Círculo de ${name}`,
      'school of': (name) => `Escuela de ${name}`,
      'follower of': (name) => `Seguidor de ${name}`,
      'pupil of': (name) => `Discípulo de ${name}`,
      'manner of': (name) => `A la manera de ${name}`,
      'style of': (name) => `Al estilo de ${name}`,
      'imitator of': (name) => `Imitador de ${name}`,
      'forgery of': (name) => `Falsificación a la manera de ${name}`,
    },
  },
  dates: { circa: 'hacia', before: 'antes de', after: 'después de' },
  doubts: {
    hedge: String.raw`probabl, posibl, quiza, tal vez, acaso, pued[ae], pudo, podria, parec(?!id), aparente, supue?st, supon, presum, presunt, habria,
      se dice, se decia, dicen, cre[ei], piensa, considera, sugier, segun, tradicion, leyenda, casi con, casi segur, cuenta`,
    attribution: 'atribu',
    approximation: String.raw`hacia, alrededor, en torno, aproximad, circa, ca?\., h\., cerca de, un[oa]s\b, casi\b`,
    hand: 'taller, estudio, circulo, entorno, seguidor, discipul, escuela, imitador, copia, replica',
  },
  numbers: String.raw`dos\b|segund|amb[oa]s|doble, tres|terce, cuatro|cuart, cinco|quint, seis|sext, siete|septim, ocho|octav, nueve|noven,
    diez|decim, once|undecim, doce|duodecim, trece, catorce, quince, dieciseis, diecisiete, dieciocho, diecinueve, veint|vigesim, cien, mil`,
  terms: {
    machine: 'Texto redactado automáticamente',
    mixed: 'Texto redactado automáticamente y revisado',
    machineTranslated: 'Traducción automática',
    adaptedFrom: 'Adaptado de',
    notApproved: 'Sin aprobar',
  },
  examples: [
    'Este retrato muestra a una mujer sentada, con un vestido azul, sobre un fondo oscuro.',
    'Probablemente era la esposa de Jens Harnoll, pintor danés conocido sobre todo por sus serenas vistas de puertos.',
    'Aquí el artista sitúa la escena entre árboles, bajo un cielo nublado, como hizo a menudo hacia 1850.',
  ],
}
