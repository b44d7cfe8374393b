// What danfojs gets in place of the packages that we leave out. Our corrections replace nearly all
// that used them, and the rest refuses.
function refusal(what, instead) {
  return function () {
    const message = `${what}, which our danfojs leaves out. ${instead}`;
    throw Object.assign(new Error(message), { name: "InputError" });
  };
}

/** Gives a package whose every function refuses, but for those that it `has`. */
const refusing = (refuse, has = {}) =>
  new Proxy(has, { get: (_, name) => has[name] ?? (name === "__esModule" ? undefined : refuse) });

const noTensors = refusal(
  "Tensors and scalers need TensorFlow",
  "Use .values for the numbers. To scale a column, write x.sub(x.mean()).div(x.std()).",
);
const noDownload = refusal("Reading a URL needs request", "Download the file, and give its path.");

// danfojs asks of all data whether they are a Tensor.
exports["@tensorflow/tfjs"] = refusing(noTensors, { Tensor: class {} });
exports.mathjs = refusing(refusal("This needs mathjs", "Use a column's own mean, std or median."));
exports.request = Object.assign(noDownload, { get: noDownload });
exports["node-fetch"] = (...request) => fetch(...request);
exports["plotly.js-dist-min"] = {};
