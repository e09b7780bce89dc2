outflank_library(common fmt::fmt Threads::Threads)
