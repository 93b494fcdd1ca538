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
  century: (roman) => `${roman}e siècle`,
  doubts: {
    hedge: String.raw`probabl, vraisembl, peu(?:t|vent)\b, pu\b, pourrai, puisse, possib, sans doute, sembl(?!able), para[is], apparemment,
      suppos, presum, aurai, serai, dit\b, dite, dis[ae]\w*, pens, cro[iy], cense, repute, pretend, suggere, selon, d.apres, tradition, legend,
      presque certain, considere, raconte, pass\w+ pour`,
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
    'Paysage fluvial avec un bac près de Cologne',
    'Portrait d’une dame, dite Marguerite de Bourgogne',
    'Le Repas du vieux pêcheur',
    'Huile sur panneau de chêne, 41 x 33,5 cm',
    'Ce portrait montre un homme barbu assis, vêtu de noir et portant un col blanc, avec un paysage à l’arrière-plan.',
    'Harnoll fut l’un des principaux représentants de la peinture de paysage danoise du XIXe siècle, et il est surtout connu pour ses paisibles vues de ports.',
    'Ici, l’artiste situe la scène parmi des arbres, avec un chien et des collines à l’arrière-plan.',
    'Le peintre s’est probablement inspiré d’une gravure pour la composition, en tournant la tête du modèle vers le spectateur.',
    'Le tableau montre une table avec un panier, sous un ciel nuageux.',
    'Formée à Rome, Skarn conçut un intérêt durable pour la sculpture antique, dont témoigne son œuvre à partir de 1850 environ.',
    'Ici, l’artiste fait figurer une lampe et des livres.',
  ],
}
