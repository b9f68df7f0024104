# The server gives index.html at / and every other file at /assets/PATH.
file(GLOB_RECURSE files CONFIGURE_DEPENDS *.html *.css *.js *.svg)
mazed_embed(page_files ${CMAKE_CURRENT_SOURCE_DIR} ${files})
