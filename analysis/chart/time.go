package chart

import (
	"math"
	"time"

	"gonum.org/v1/plot"
)

// On an axis of time, a position is seconds since 1970 by the clock of the column's first zone.
const minute, hour, day, year = 60.0, 3600.0, 86400.0, 365.25 * 86400

// positionsOf places dates. A missing one is NaN.
func positionsOf(dates []time.Time) []float64 {
	positions, offset, zoned := make([]float64, len(dates)), 0, false
	for i, date := range dates {
		if date.IsZero() {
			positions[i] = math.NaN()
			continue
		}
		if !zoned {
			_, offset = date.Zone()
			zoned = true
		}
		positions[i] = float64(date.Unix()+int64(offset)) + float64(date.Nanosecond())/1e9
	}
	return positions
}

func timeAt(x float64) time.Time { return time.UnixMilli(int64(math.Round(1000 * x))).UTC() }

// dateAt writes a position for a tip.
func dateAt(x float64) string {
	if math.Mod(x, day) == 0 {
		return timeAt(x).Format(time.DateOnly)
	}
	return timeAt(x).Format(time.DateTime + ".999")
}

// calendar labels a part of what is shown, at the finest step of clock or calendar that leaves room.
func (t ticker) calendar(part, shown span) []plot.Tick {
	const most = 12
	length := part.high - part.low
	steps := []float64{1, 5, 15, minute, 5 * minute, 15 * minute, hour, 3 * hour, 6 * hour, 12 * hour, day, 2 * day, 7 * day, 14 * day}
	for _, step := range steps {
		if length/step > most || t.whole && step < day {
			continue
		}
		layout := time.DateOnly
		if step < minute {
			layout = time.DateTime
		} else if step < day {
			layout = "2006-01-02 15:04"
		}
		var ticks []plot.Tick
		for x := math.Ceil(part.low/step) * step; x <= part.high; x += step {
			ticks = append(ticks, plot.Tick{Value: x, Label: timeAt(x).Format(layout)})
		}
		if t.fit(ticks, shown) {
			return ticks
		}
	}
	for _, months := range []int{1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000, 12000, 60000} {
		if length/(float64(months)*year/12) > most {
			continue
		}
		layout := "2006-01"
		if months >= 12 {
			layout = "2006"
		}
		var ticks []plot.Tick
		for month := 12 * timeAt(part.low).Year() / months * months; ; month += months {
			date := time.Date(0, time.Month(1+month), 1, 0, 0, 0, 0, time.UTC)
			if x := float64(date.Unix()); x > part.high {
				break
			} else if x >= part.low {
				ticks = append(ticks, plot.Tick{Value: x, Label: date.Format(layout)})
			}
		}
		if t.fit(ticks, shown) {
			return ticks
		}
	}
	return nil
}
