/** The build puts this in place of Prettier, which the schema compiler loads although it is told not to format. */
export {}
