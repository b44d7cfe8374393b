// Which columns of a table stay in view on a phone.
import { expect, test } from "vitest";
import { tableBox } from "../../../workbench/site/table-box";

const rowHtml = (row) => `<tr><td>${row.replaceAll(",", "</td><td>")}</td></tr>`;

test.each([
  [
    "a group's sizes",
    "0 3",
    ["Who,Men,Women,Top,Gap", "a,9,2,one,5", "a,9,2,ten,6", "b,7,1,one,5"],
  ],
  ["numbers that tell rows apart", "0 1", ["Who,Year,Gap", "a,1,5", "a,2,5"]],
  ["a band", "0 1", ["Age from,Age to,Gap", "0,10,5", "10,20,5"]],
  ["equal rows", "0", ["Who,Year,Gap", "a,1,5", "a,1,5"]],
])("a table with %s is named by the columns %s", (_, columns, rows) => {
  expect(tableBox(`<table>${rows.map(rowHtml).join("")}</table>`)).toContain(
    `data-names="${columns}"`,
  );
});
