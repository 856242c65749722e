/** JSON.stringify leaves in two characters at which readline would end the line. */
export const asLine = (value) => JSON.stringify(value).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
