import { html } from 'hono/html';
import type { Child } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';

interface Frame {
  /** None for the home page. */
  title?: string | undefined;
  query?: string | undefined;
  /** Parameters that the next search keeps. */
  kept?: Record<string, string | undefined>;
}

/** A whole page around its content. Addresses are relative, so that it works under a proxy's path too. */
export function framed({ title, query = '', kept = {} }: Frame, content: Child): JSX.Element {
  const isHome = title === undefined;
  return html`<!doctype html>${(
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{isHome ? 'Freshet' : `${title} · Freshet`}</title>
        <link rel="stylesheet" href="style.css" />
        <link rel="icon" href="icon.svg" />
      </head>
      <body class={isHome ? 'home' : undefined}>
        <header>
          <div>
            <a class="brand" href="./" aria-label="Freshet">
              <img src="icon.svg" alt="" />
              <span>Freshet</span>
            </a>
            <search>
              <form action="./">
                <input
                  type="search"
                  name="q"
                  value={query}
                  aria-label="Words to search for"
                  dir="auto"
                  autofocus={isHome}
                />
                {Object.entries(kept).map(
                  ([name, value]) => value && <input type="hidden" name={name} value={value} />,
                )}
                <button type="submit">Search</button>
              </form>
            </search>
          </div>
        </header>
        <main>{content}</main>
      </body>
    </html>
  )}`;
}

export function errorPage(message: string): JSX.Element {
  return framed(
    { title: 'Error' },
    <div class="notice">
      <h1>{message}</h1>
    </div>,
  );
}

/** A relative address with those of the parameters that have a value. */
export function addressOf(path: string, parameters: Record<string, string | number | undefined>): string {
  const given = Object.entries(parameters).flatMap(([name, value]): [string, string][] =>
    value ? [[name, String(value)]] : [],
  );
  return `${path}?${new URLSearchParams(given)}`;
}

/** An anchor may be stored with its escapes or without. */
export const fragmentOf = (anchor: string): string => new URL(`#${anchor}`, 'http://fragment').hash;
