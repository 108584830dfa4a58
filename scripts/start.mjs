// The server is imported only after the build, which installs the packages that it needs.
await import("./build.mjs");
await import("../bin/posterior-lab.mjs");
