# Run as a script in the build folder: puts the style and the script into TEMPLATE, and writes page.html.
file(READ page.css style)
file(READ main.js script)
file(READ ${TEMPLATE} page)
string(REPLACE "/* style */" "${style}" page "${page}")
string(REPLACE "/* script */" "${script}" page "${page}")
file(WRITE page.html "${page}")
