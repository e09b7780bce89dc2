# Run as a script in the build folder: puts the style and the scripts into TEMPLATE, and writes page.html.
file(READ page.css style)
file(READ main.js script)
file(READ service_worker.js service_worker)
file(READ ${TEMPLATE} page)
string(REPLACE "/* style */" "${style}" page "${page}")
string(REPLACE "/* service worker */" "${service_worker}" page "${page}")
string(REPLACE "/* script */" "${script}" page "${page}")
file(WRITE page.html "${page}")
