package kernel

// FindGopls tells a test whether a kernel will have gopls.
var FindGopls = findGopls
