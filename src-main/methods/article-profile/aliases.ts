// Reads the other names that an article's opening gives to its subject.

export function withoutBrackets(text: string): string {
  const stripped = text.replace(/ ?(?:\([^()]*\)|\[[^\]]*\])/g, '')
  // Each pass removes the innermost brackets.
  return stripped === text ? text : withoutBrackets(stripped)
}

const findCaptures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].flatMap(([, group]) => group ?? [])

/** `Titian (…), born Tiziano Vecellio,` gives both names. */
export function extractNames(subject: string): string[] {
  const aliasSeparator =
    /,? ?\b(?:or(?: simply)?|(?:\w+ ){0,2}(?:known|referred to)(?: \w+){0,2} as|(?:\w+ )?called|born)\b:? /
  // A name in brackets, perhaps after its language: "(Italian: La Gioconda)".
  const translations = findCaptures(subject, /[(;] ?(?:[A-Z][a-z]+: )?(\p{Lu}[^():;\d]+)(?=[);])/gu)
  // "Bartolomeo or Bartolommeo Vivarini" is two spellings of one name, and each needs the surname.
  const mainNames = withoutBrackets(subject).replace(
    /^(\S+) or (\S+) (.+)/,
    (whole, first: string, second: string, rest) =>
      first.slice(0, 2) === second.slice(0, 2) ? `${first} ${rest} or ${second} ${rest}` : whole,
  )
  // "(literally The Fur or The Pelt)", "(also known as The Sleepers)".
  const glosses = findCaptures(
    subject,
    /[(;,] ?(?:or|literally|(?:\p{Ll}+ ){1,4}(?:as|called|titled)|also)(?: \p{Ll}+)? (\p{Lu}[^();]+)(?=[);])/gu,
  )
  return [mainNames, ...translations, ...glosses]
    .flatMap((part) => part.split(aliasSeparator))
    .map((name) => name.replace(/^[\s,"“]+|[\s,"”]+$/g, ''))
    .filter((name) => /\p{Lu}/u.test(name) && name.length < 120)
}

/** Works have more names than people: in another alphabet, in lists, and in a later sentence. */
export function extractWorkNames(subject: string, firstSentences: string): string[] {
  const inOtherAlphabets = subject.match(/[\p{sc=Cyrillic}\p{sc=Greek}][^\p{sc=Latin}();]*(?<=\p{L})/gu) ?? []
  // "(also known as Swimming and The Old Swimming Hole)", "It is popularly known as Los borrachos or The Drinkers."
  const lists = [
    ...findCaptures(subject, /\([^()]*?\b(?:as|called) (\p{Lu}[^();]+)/gu),
    ...findCaptures(
      firstSentences,
      /\b(?:It|The painting) is (?:\w+ ){1,2}(?:known as|called) (?:the )?(\p{Lu}[^().,;]+)/gu,
    ),
  ]
  const listed = lists.flatMap((list) => list.split(/,? or |,? and (?=The )|, (?=The )| (?:after|because|since) /))
  return [...extractNames(subject), ...inOtherAlphabets, ...listed]
}
