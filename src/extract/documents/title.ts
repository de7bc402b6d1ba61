/** What programs and templates write where the author gave no title. */
const JUNK_TITLE = new RegExp(
  [
    '^(?:microsoft (?:office )?(?:word|excel|powerpoint)) - ',
    '^(?:untitled(?: document| presentation| spreadsheet)?|no title|no slide title|title|unknown|none|null|unbenannt|sans titre|sin título|(?:new )?document|dokument|book|workbook|sheet|slide|folie|diapositive|(?:powerpoint[ -])?(?:presentation|präsentation)|présentation powerpoint|presentación de powerpoint|layout|print|без названия|без имени|документ|книга|слайд|презентация(?: powerpoint)?|无标题|無標題|未命名|文档|幻灯片|投影片|(?:powerpoint )?(?:演示文稿|簡報|プレゼンテーション)|無題|文書|スライド)[ _-]*\\d*$',
    '\\.(?:docx?|xlsx?|pptx?|rtf|pdf|od[tsp]|dvi|tex|indd|qx[dp]|cdr|p65|pmd|e?ps|tmp|txt)$',
    '^[a-z]:\\\\',
    '^[^\\p{L}\\p{N}]*$',
  ].join('|'),
  'iu',
);

const JUNK_AUTHOR =
  /^(?:unknown|user|admin(?:istrator)?|owner|author|(?:microsoft office|windows) (?:user|ユーザー|用户)|пользователь(?: windows)?|微软用户|[^\p{L}]*)$/iu;

export const isJunkTitle = (title: string): boolean => JUNK_TITLE.test(title);

export const isJunkAuthor = (author: string): boolean => JUNK_AUTHOR.test(author);
