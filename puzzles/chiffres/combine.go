package chiffres

// A pairing is the two sides of a split. It leaves out the steps that a more
// lopsided split of the same tiles makes too. With a from few and b from rest:
//
//   - If a is p + q, then a + b is p + (q + b), and so for differences. So only terms are added.
//   - If a is p × q, then a × b is p × (q × b), and b ÷ a is b ÷ q ÷ p. So only factors multiply and divide.
//   - If a equals a tile of rest, the two can change places.
//
// Each rule takes tiles out of the smaller side, so the rules cannot go round in a circle.
type pairing struct {
	few, rest      *reachable
	terms, factors []int  // of rest: b can be taken apart like a, unless a is a single tile
	restTiles      uint64 // a bit for each below 64, unless a is a single tile
}

func (v *survey) pairingOf(parts split) pairing {
	few, rest := v.reachable(parts.small), v.reachable(parts.large)
	if parts.small.size() == 1 {
		return pairing{few, rest, rest.fresh, rest.fresh, 0}
	}
	return pairing{few, rest, rest.terms, rest.factors, rest.tiles}
}

func (p *pairing) isTile(a int) bool { return p.restTiles>>uint(a)&1 != 0 }

// A collector gathers values: in a bitset while there is room, and then in a list, up to a limit. It may mark 0.
type collector struct {
	arithmetic
	marked bitset
	listed []int
	limit  int
}

func (c *collector) add(value int) {
	if value < 64*len(c.marked) {
		c.marked.add(value) // which ignores a sum that overflows, as it is negative
	} else if value <= c.limit {
		c.listed = append(c.listed, value)
	}
}

func (c *collector) combine(p pairing) {
	for _, a := range p.few.terms {
		if !p.isTile(a) {
			c.addSums(a, p.terms)
		}
	}
	for _, a := range p.few.factors {
		if a > 1 && !p.isTile(a) {
			c.addProducts(a, p.factors)
			c.addQuotients(a, p.rest.fresh)
		}
	}
	for _, a := range p.few.fresh {
		c.addFractions(a, p.rest.fresh)
	}
}

// Each of these starts with a tight loop over the ascending values, which runs as far as the results fit the bitset.

func (c *collector) addSums(a int, values []int) {
	marked, i := c.marked, 0
	for largest := 64*len(marked) - 1 - a; i < len(values) && values[i] <= largest; i++ {
		marked.add(a + values[i])
		marked.add(distance(a, values[i]))
	}
	for _, b := range values[i:] {
		c.add(a + b)
		c.add(distance(a, b))
	}
}

func (c *collector) addProducts(a int, values []int) {
	marked, i := c.marked, 0
	for largest := min(64*len(marked)-1, c.maxProduct) / a; i < len(values) && values[i] <= largest; i++ {
		marked.add(a * values[i])
	}
	listed := c.listed
	for largest := min(c.limit, c.maxProduct) / a; i < len(values) && values[i] <= largest; i++ {
		listed = append(listed, a*values[i])
	}
	c.listed = listed
}

// addQuotients adds each value ÷ a.
func (c *collector) addQuotients(a int, values []int) {
	d := divisorOf(a)
	for _, b := range values {
		if q, whole := d.into(b); whole {
			c.add(q)
		}
	}
}

// addFractions adds a ÷ each value.
func (c *collector) addFractions(a int, values []int) {
	for _, b := range values {
		if b > a {
			break
		}
		if a%b == 0 {
			c.add(a / b)
		}
	}
}
