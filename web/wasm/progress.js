// An Emscripten library: it lets a search report to the script that called the engine, and ask it whether to stop.
addToLibrary({
  report_progress__deps: ["$UTF8ToString"],
  report_progress: (json) => Module.onProgress(UTF8ToString(json)),
  is_unwanted: () => Module.isUnwanted(),
});
