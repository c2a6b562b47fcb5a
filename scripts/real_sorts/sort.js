const compare = (a, b) => (("RPS".indexOf(a) - "RPS".indexOf(b) + 4) % 3) - 1;

for (const hand of require("fs").readFileSync(0, "utf8").trim().split("\n")) {
  console.log([...hand].sort(compare).join(""));
}
