# cmake -B build -DCMAKE_PREFIX_PATH=~/.local && cmake --build build
cmake_minimum_required(VERSION 3.16)
project(Bot LANGUAGES C)

find_package(Outflank REQUIRED)
add_executable(bot bot.c)
target_link_libraries(bot PRIVATE Outflank::outflank)
