import type { LanguageWording } from './language-wording.ts'

const of = (name: string) => (/^[AEIOUÉ]/.test(name) ? `d’${name}` : `de ${name}`)

export const fr: LanguageWording = {
  maker: {
    unknown: 'Anonyme',
    or: 'ou',
    qualified: {
      'attributed to': (name) => `Attribué à ${name}`,
      'formerly attributed to': (name) => `Anciennement attribué à ${name}`,
      after: (name) => `D’après ${name}`,
      'and workshop': (name) => `${name} et atelier`,
      'workshop of': (name) => `Atelier ${of(name)}`,
      'studio of': (name) => `Atelier ${of(name)}`,
      'circle of': (name) => `Entourage ${of(name)}`,
      'school of': (name) => `École ${of(name)}`,
      'follower of': (name) => `Suiveur ${of(name)}`,
      'pupil of': (name) => `Élève ${of(name)}`,
      'manner of': (name) => `À la manière ${of(name)}`,
      'style of': (name) => `Dans le style ${of(name)}`,
      'imitator of': (name) => `Imitateur ${of(name)}`,
      'forgery of': (name) => `Faux à la manière ${of(name)}`,
    },
  },
  dates: { circa: 'vers', before: 'avant', after: 'après' },
  doubts: {
    hedge: String.raw`probabl, vraisembl, peu(?:t|vent)\b, pu\b, pourrai, puisse, possib, sans doute, sembl(?!able), para[is], apparemment,
      suppos, presum, aurai, serai, dit\b, dite, dis[ae]\w*, pens, cro[iy], cense, repute, pretend, suggere, selon, d.apres, tradition, legend,
      presque certain, considere, raconte`,
    attribution: 'attribu',
    approximation: String.raw`vers\b, environ, circa, ca?\., v\., autour, alentours, pres de, quelque, approximativ`,
    hand: 'atelier, studio, entourage, cercle, suiveur, disciple, adepte, ecole, imitat, copi, replique',
  },
  numbers: String.raw`deux|second|double, trois|tiers, quatr, cinq, six, sept, huit, neu[fv], dix, onz, douz, treiz, quatorz, quinz,
    seiz, dix.sept, dix.huit, dix.neu, vingt, cent, mill`,
  terms: {
    machine: 'Texte rédigé automatiquement',
    mixed: 'Texte rédigé automatiquement, puis révisé',
    machineTranslated: 'Traduction automatique',
    adaptedFrom: 'D’après',
    notApproved: 'Non approuvé',
  },
  examples: [
    'Ce portrait montre une femme assise, vêtue d’une robe bleue, sur un fond sombre.',
    'Elle était probablement l’épouse de Jens Harnoll, peintre danois surtout connu pour ses paisibles vues de ports.',
    'Ici, l’artiste situe la scène parmi des arbres, sous un ciel nuageux, comme il le fit souvent vers 1850.',
  ],
}
