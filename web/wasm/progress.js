// An Emscripten library: it passes a search's progress to the script that called the engine.
addToLibrary({
  report_progress__deps: ["$UTF8ToString"],
  report_progress: (json) => Module.onProgress(UTF8ToString(json)),
});
