#include "report/page.hpp"

#include <fmt/format.h>

#include "report/markup.hpp"

namespace polmd {
namespace {

constexpr std::string_view style_sheet = R"(
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1b2230; --soft: #586174;
  --rule: #e1e5ec; --shade: #f0f4fa; --first: #1c64c8; --second: #c4560c; --third: #0f8468;
  --notice: #fff4dc; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151b; --card: #1b2029; --ink: #e6e9ef; --soft: #a0a9ba; --rule: #323a48;
    --shade: #222936; --first: #6cadff; --second: #ffa35e; --third: #4fd1ae; --notice: #382c12; }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 16px/1.5 system-ui, sans-serif;
  font-variant-numeric: tabular-nums; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 26rem), 1fr));
  gap: 1rem; max-width: 70rem; margin: auto; padding: 2rem 1rem; }
main > * { grid-column: 1 / -1; min-width: 0; margin: 0; }
h1, h2, p { overflow-wrap: anywhere; }
h1 { margin: 0; font-size: clamp(1.3rem, 4vw, 1.9rem); line-height: 1.25; }
h2 { margin-top: 1.25rem; font-size: 1.2rem; }
p, footer, dt, dd span, figcaption span, th { color: var(--soft); }
header p { margin: 0 0 .25rem; font-size: .8rem; font-weight: 600; letter-spacing: .06em;
  text-transform: uppercase; color: var(--first); }
footer { margin-top: 1rem; font-size: .8rem; }
.notice { padding: .7rem 1rem; border-left: 4px solid var(--second); border-radius: 4px;
  background: var(--notice); color: var(--ink); }
figure, dl div, .table { padding: .8rem 1rem; border: 1px solid var(--rule); border-radius: 8px;
  background: var(--card); }
dl { display: flex; flex-wrap: wrap; gap: 1rem; }
dl div { flex: 1 1 auto; }
dt, dd span, figcaption span { font-size: .85rem; font-weight: 400; }
dd { margin: 0; font-size: 1.3rem; font-weight: 600; }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: .9rem; white-space: nowrap; }
th, td { padding: .3rem 0 .3rem 1.25rem; text-align: right; }
th { font-weight: 600; }
td { border-top: 1px solid var(--rule); }
tr > :first-child { padding-left: 0; text-align: left; }
main > figure { display: flex; flex-direction: column; grid-column: auto; break-inside: avoid; }
figcaption { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 .6rem; }
.key i { display: inline-block; width: 1em; margin: 0 .35em .25em 0; border-top: 3px solid; }
.plot { position: relative; flex: 1 0 15em; margin: 1em .5em 3.3em; font-size: .75rem; }
.plot svg { overflow: visible; }
.plot > svg { position: absolute; width: 100%; height: 100%; }
.colour0 { color: var(--first); } .colour1 { color: var(--second); } .colour2 { color: var(--third); }
.colour1 polyline { stroke-dasharray: 6 3; }
text { fill: var(--soft); }
.grid { stroke: var(--rule); shape-rendering: crispEdges; }
.mark { stroke: var(--soft); stroke-dasharray: 4 4; }
.shade { fill: var(--shade); }
polyline { fill: none; stroke: currentColor; stroke-width: 1.5; stroke-linejoin: round;
  vector-effect: non-scaling-stroke; }
polygon { fill: currentColor; opacity: .2; }
circle { fill: currentColor; }
.matrix { width: 100%; margin: .5rem auto 0; font-size: 9px; text-anchor: middle; }
.matrix rect { fill: var(--first); }
.cell { fill: var(--ink); }
)";

std::string element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>", tag, escaped(text));
}

std::string row_markup(std::string_view tag, const Page::Row& cells) {
  std::string markup = "<tr>";
  for (const std::string& cell : cells) markup += element(tag, cell);
  return markup + "</tr>\n";
}

}  // namespace

Page::Page(std::string_view kind, std::string_view title)
    : title_(title),
      body_(fmt::format("<header>{}{}</header>\n", element("p", kind), element("h1", title))) {}

void Page::heading(std::string_view text) {
  body_ += element("h2", text) + "\n";
}

void Page::paragraph(std::string_view text) {
  body_ += element("p", text) + "\n";
}

void Page::notice(std::string_view text) {
  body_ += fmt::format("<p class=\"notice\">{}</p>\n", escaped(text));
}

void Page::headlines(const std::vector<Headline>& figures) {
  body_ += "<dl>";
  for (const auto& [label, value, unit] : figures) {
    body_ += fmt::format("<div>{}<dd>{} {}</dd></div>\n", element("dt", label), escaped(value),
                         element("span", unit));
  }
  body_ += "</dl>\n";
}

void Page::table(const Row& head, const std::vector<Row>& rows) {
  body_ += R"(<div class="table" tabindex="0"><table>)" + row_markup("th", head);
  for (const Row& row : rows) body_ += row_markup("td", row);
  body_ += "</table></div>\n";
}

void Page::chart(const Chart& chart) {
  body_ += chart_markup(chart) + "\n";
}

void Page::matrix(const std::string& title, const std::vector<std::vector<double>>& rows) {
  body_ += matrix_markup(title, rows) + "\n";
}

std::string Page::html() const {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
{}
<style>{}</style>
</head>
<body><main>
{}<footer>Made by polmd {}</footer>
</main></body>
</html>
)",
                     element("title", title_), style_sheet, body_, POLMD_VERSION);
}

}  // namespace polmd
