# The `ages` model in fixest, on two threads. Reading the file is not timed.
suppressMessages(library(fixest))
setFixest_nthreads(2)
games <- data.table::fread(commandArgs(TRUE)[1], data.table = FALSE)

start <- proc.time()[["elapsed"]]
games$d <- (games$whiteRating - games$blackRating) / 400
games$L <- ((games$whiteRating + games$blackRating) / 2 - 2200) / 400
games$d3 <- games$d^3
games$dL <- games$d * games$L
games$woman <- (games$pair == "FM") - (games$pair == "MF")
knots <- c(0, 12, 15, 18, 21, 25, 30, 40, 50, 60)
for (knot in knots) {
  games[[paste0("age", knot)]] <- (pmax(0, games$whiteAge - knot) - pmax(0, games$blackAge - knot)) / 10
}
model <- reformulate(c("d", "d3", "L", "dL", "woman", paste0("age", knots)), "score")
fitted <- feglm(model, games, family = quasibinomial(), cluster = ~ whiteId + blackId)
error <- se(fitted)[["woman"]]
seconds <- proc.time()[["elapsed"]] - start

cat(sprintf('{"fit": %f, "estimate": %.12f, "seClustered": %.12f}', seconds, coef(fitted)[["woman"]], error))
