import type { LanguageWording } from './language-wording.ts'

export const pt: LanguageWording = {
  maker: {
    unknown: 'Autor desconhecido',
    or: 'ou',
    qualified: {
      'attributed to': (name) => `Atribuído a ${name}`,
      'formerly attributed to': (name) => `Anteriormente atribuído a ${name}`,
      after: (name) => `Segundo ${name}`,
      'and workshop': (name) => `${name} e oficina`,
      'workshop of': (name) => `Oficina de ${name}`,
      'studio of': (name) => `Oficina de ${name}`,
      'circle of': (name) => `Círculo de ${name}`,
      'school of': (name) => `Escola de ${name}`,
      'follower of': (name) => `Seguidor de ${name}`,
      'pupil of': (name) => `Discípulo de ${name}`,
      'manner of': (name) => `À maneira de ${name}`,
      'style of': (name) => `Ao estilo de ${name}`,
      'imitator of': (name) => `Imitador de ${name}`,
      'forgery of': (name) => `Falsificação à maneira de ${name}`,
    },
  },
  dates: { circa: 'c.', before: 'antes de', after: 'depois de' },
  doubts: {
    hedge: String.raw`provave, possive, talvez, pode, parec(?!id), aparente, supo[es], presum, alegad, ter[ai]a?\b, diz, acredit, cre\b, pensa,
      considera, suger, segundo, de acordo, tradic, lenda, quase cert, conta`,
    attribution: 'atribu',
    approximation: String.raw`cerca de, por volta, em torno, aproximad, circa, ca?\., quase\b`,
    hand: 'oficina, atelie, estudio, circulo, seguidor, discipul, escola, imitador, copia, replica',
  },
  numbers: String.raw`dois|duas|segund|amb[oa]s|dupl, tres|terc, quatro|quart, cinco|quint, seis|sext, sete|setim, oito|oitav, nove|non[oa],
    dez\b|decim, onze, doze, treze, catorze|quatorze, quinze, dez[ae]sseis, dez[ae]ssete, dezoito, dez[ae]nove, vinte|vigesim, cem\b|cent, mil`,
  terms: {
    machine: 'Texto redigido automaticamente',
    mixed: 'Texto redigido automaticamente e revisto',
    machineTranslated: 'Tradução automática',
    adaptedFrom: 'Adaptado de',
    notApproved: 'Não aprovado',
  },
  examples: [
    'Este retrato mostra uma mulher sentada, de vestido azul, sobre um fundo escuro.',
    'Era provavelmente a esposa de Jens Harnoll, pintor dinamarquês conhecido sobretudo pelas suas serenas vistas de portos.',
    'Aqui o artista situa a cena entre árvores, sob um céu nublado, como fez muitas vezes por volta de 1850.',
  ],
}
