export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="8" fill="#0b7285"/>
<path d="M6 12.5q5-5 10 0t10 0M6 20.5q5-5 10 0t10 0" fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round"/>
</svg>`;

export const STYLESHEET = `
:root {
  color-scheme: light dark;
  --page: #fff; --field: #fff; --text: #1c2529; --soft: #56656c; --line: #dde4e7; --edge: #84949b;
  --accent: #0b7285; --on-accent: #fff; --link: #0b5cad; --seen: #6b3fa0; --mark: #fff1b8;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #14191c; --field: #1d2529; --text: #e3e9ec; --soft: #9fb0b8; --line: #2b363b; --edge: #66787f;
    --accent: #4fc3d9; --on-accent: #0c1a1e; --link: #82bdf7; --seen: #c3a6ec; --mark: #4a3f12;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 1rem/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
header > div, main { max-width: 46rem; margin: 0 auto; padding: 0 1rem; }
header { border-bottom: 1px solid var(--line); padding: 1rem 0; }
header > div { display: flex; align-items: center; gap: 1rem; }
main { padding-bottom: 4rem; }
a { color: var(--link); text-decoration: none; }
a:hover, p a { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
code { font: 0.9em ui-monospace, monospace; background: var(--line); border-radius: 0.25rem; padding: 0.1em 0.35em; }
mark { background: var(--mark); color: inherit; font-weight: 600; border-radius: 0.2rem; }
h1 { font-size: 1.6rem; line-height: 1.25; }

.brand { display: flex; align-items: center; gap: 0.5rem; flex: none; color: var(--text); font-size: 1.2rem; font-weight: 650; }
.brand:hover { text-decoration: none; }
.brand img { width: 1.6em; height: 1.6em; }
search { display: block; flex: 1; min-width: 0; }
form { display: flex; gap: 0.5rem; }
input, button { font: inherit; border-radius: 0.5rem; padding: 0.55rem 0.9rem; }
input { flex: 1; min-width: 0; border: 1px solid var(--edge); background: var(--field); color: inherit; }
input:focus-visible { outline-offset: -1px; }
button { flex: none; border: 0; background: var(--accent); color: var(--on-accent); font-weight: 600; cursor: pointer; }

.home header { border: 0; padding-top: 22vh; }
.home header > div { flex-direction: column; gap: 1.5rem; }
.home .brand { font-size: 2.2rem; }
.home search { width: 100%; }
.home main { text-align: center; color: var(--soft); }

.summary { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1rem; margin: 1rem 0 0; }
.summary, .about { color: var(--soft); font-size: 0.875rem; }
.summary nav { display: flex; gap: 1rem; }
.summary [aria-current] { color: var(--text); font-weight: 600; }
.hits { list-style: none; margin: 0; padding: 0; }
.hits li { margin: 1.6rem 0; }
.hits h2 { margin: 0; font-size: 1.15rem; font-weight: 550; line-height: 1.35; }
.hits h2 a:visited { color: var(--seen); }
.hits p { margin: 0.15rem 0 0; }
.hits .about { white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
.section { font-size: 0.925rem; }
.section a { text-decoration: none; font-weight: 550; }
.tag { border: 1px solid var(--line); border-radius: 0.25rem; padding: 0 0.35rem; margin-inline-end: 0.4rem; font-size: 0.75rem; }
.paging { display: flex; justify-content: space-between; border-top: 1px solid var(--line); padding-top: 0.5rem; }
.paging a { padding: 0.6rem 0; }
.paging [rel=next] { margin-inline-start: auto; }
.notice { margin-top: 2rem; }
.notice p { color: var(--soft); }
main p.correction { margin: 1rem 0 0; color: var(--text); font-size: 1.05rem; }
.correction a { font-weight: 600; }
.unseen { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

article h1 { margin: 1.6rem 0 0.25rem; }
article .about { margin: 0 0 1.5rem; }
article p { margin: 0.6rem 0; white-space: pre-wrap; }
article :is(h2, h3, h4, h5, h6) { margin: 1.8rem 0 0.5rem; line-height: 1.3; scroll-margin-top: 1rem; }
article :is(h2, h3, h4, h5, h6) a { color: inherit; }
article :target { background: var(--mark); border-radius: 0.2rem; }

@media (max-width: 32rem) {
  header > div { gap: 0.6rem; }
  body:not(.home) .brand span { display: none; }
}
`;
