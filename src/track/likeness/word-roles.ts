import { wordsOf } from './words.ts';

/** Words that come and go as people retype a title. */
const LOOSE =
  wordsOf(`meeting mtg board regular report data dataset datafile table tables list listing full complete all main
  document doc sheet workbook information info official public statistics statistical stats results publication
  covid coronavirus novel ncov guidance package packet update interim draft database memo misc
  данные таблица список перечень сведения информация отчет лист уч учебный
  一覧 一覧表 データ 資料 情報 情况 数据 统计 统计表`);

/** Words that a publisher adds only to set one file apart from another. */
const CONTRASTING =
  wordsOf(`summary figure annex appendix supplement supplementary addendum highlights presentation slides press
  codebook dictionary metadata notes guide faq cover infographic transcript accessible special cancellation
  agenda minutes notice daily weekly monthly quarterly annual yearly historical
  male female men women children urban rural regional county state metric not non
  spanish espanol french chinese russian arabic vietnamese korean japanese portuguese haitian creole somali hmong tagalog
  german italian hindi nepali swahili amharic farsi urdu bengali es fr de ru zh en eng english
  dta stata spss sas rds src source debug docs arm
  месяц mes квартал приложение краткий презентация маг магистры магистратура заочное экзамены сессия зачеты опт розница
  概要 要旨 別紙 参考 英語 摘要 解读 英文`);

/** `#19` is the key of the number in COVID-19. */
export const isLoose = (key: string): boolean => LOOSE.has(key) || key === '#19';
export const isContrasting = (key: string): boolean => CONTRASTING.has(key);
