package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
)

// A Config is the content of Jupyter's connection file.
type Config struct {
	Transport string `json:"transport"`
	IP        string `json:"ip"`
	Key       string `json:"key"`
	Scheme    string `json:"signature_scheme"`
	CurveKey  string `json:"curve_secretkey,omitempty"`

	Shell     int `json:"shell_port"`
	Control   int `json:"control_port"`
	Stdin     int `json:"stdin_port"`
	IOPub     int `json:"iopub_port"`
	Heartbeat int `json:"hb_port"`
}

// ReadConfig reads and checks a connection file.
func ReadConfig(path string) (Config, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return Config{}, fmt.Errorf("read the connection file: %w", err)
	}
	config, err := parseConfig(data)
	if err != nil {
		return Config{}, fmt.Errorf("connection file %s: %w", path, err)
	}
	return config, nil
}

func parseConfig(data []byte) (Config, error) {
	// An empty key turns signatures off, so a lost one must not pass for it. No JSON string decodes to this.
	const noKey = "\xff"
	c := Config{Transport: "tcp", IP: "127.0.0.1", Key: noKey, Scheme: "hmac-sha256"}
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &c); err != nil {
		return c, err
	}
	switch {
	case c.Transport != "tcp" && c.Transport != "ipc":
		return c, fmt.Errorf("transport %q is neither tcp nor ipc", c.Transport)
	case c.IP == "":
		return c, errors.New("ip is empty")
	case c.Key == noKey:
		return c, errors.New("key is missing")
	case c.Key != "" && c.Scheme != "hmac-sha256":
		return c, fmt.Errorf("signature scheme %q is not hmac-sha256", c.Scheme)
	case c.CurveKey != "":
		return c, errors.New("this kernel does not support CurveZMQ encryption")
	}
	for channel, port := range c.ports() {
		if *port < 1 || *port > 65535 {
			return c, fmt.Errorf("the %s port is missing, or not in 1..65535", Channel(channel))
		}
	}
	return c, nil
}

func (c *Config) ports() [channelCount]*int {
	return [...]*int{Shell: &c.Shell, Control: &c.Control, Stdin: &c.Stdin, iopub: &c.IOPub, heartbeat: &c.Heartbeat}
}

func (c *Config) listen(port int) (net.Listener, error) {
	if c.Transport == "ipc" {
		path := fmt.Sprintf("%s-%d", c.IP, port)
		// A killed kernel leaves its sockets behind, and Jupyter restarts it on the same paths.
		if info, err := os.Lstat(path); err == nil && info.Mode().Type() == os.ModeSocket {
			_ = os.Remove(path) // if this fails, so does Listen
		}
		return net.Listen("unix", path)
	}
	host := c.IP
	if host == "*" {
		host = ""
	}
	return net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(port)))
}
