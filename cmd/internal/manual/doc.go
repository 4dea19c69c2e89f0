// Package manual holds the tests that run the examples in docs/, and follow its links.
package manual
