# How everything in the page is compiled, its libraries too.
add_compile_options(-fwasm-exceptions -msimd128 $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>) # for stop_token
add_link_options(-fwasm-exceptions -msimd128 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=4MB)
