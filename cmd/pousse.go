package cmd

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"puzzlebook/analysis/straights"
	"puzzlebook/analysis/sweep"
	"puzzlebook/analysis/table"
	"puzzlebook/puzzles/console"
	"puzzlebook/puzzles/pousse"
)

func pousseCommands() []*cobra.Command {
	return []*cobra.Command{group("pousse", "Push markers into a board to fill a row or a column",
		poussePlay(), pousseReplay(), pousseAnalyse(), pousseMove(), pousseSweep(), pousseTournament(), pousseSolve())}
}

const poussePlayers = `  random       any move
  greedy       looks one move ahead
  search       thinks for a second; search:200ms sets the time, and search:4 the moves to look ahead
  perfect      solves 3×3 or 4×4 first, and as X cannot be beaten`

var errUnknownPlayer = errors.New("unknown player")

// poussePlayer makes one of poussePlayers.
func poussePlayer(name string, size, seed int, options ...sweep.Option) (pousse.Player, error) {
	word := strings.ToLower(strings.TrimSpace(name))
	switch word {
	case "random":
		return pousse.Random{Seed: seed}, nil
	case "greedy":
		return pousse.Greedy{Seed: seed}, nil
	case "search":
		return pousse.Search{Seed: seed}, nil
	case "perfect":
		solution, err := straights.Solve(size, options...)
		return solution.Player, err
	}
	limit, found := strings.CutPrefix(word, "search:")
	if !found {
		return nil, fmt.Errorf("%w %q: the computer plays as random, greedy, search or perfect", errUnknownPlayer, name)
	}
	if depth, err := strconv.Atoi(limit); err == nil && depth > 0 {
		return pousse.Search{Depth: depth, Seed: seed}, nil
	}
	if duration, err := time.ParseDuration(limit); err == nil && duration > 0 {
		return pousse.Search{Time: duration, Seed: seed}, nil
	}
	return nil, fmt.Errorf("player %q needs a depth or a time above 0, as in search:4 or search:200ms", name)
}

func pousseSizeFlag(cmd *cobra.Command) *int {
	usage := fmt.Sprintf("play on an `N`×N board, from %d to %d", pousse.MinSize, pousse.MaxSize)
	return decimalFlag(cmd, "size", pousse.DefaultSize, usage)
}

// pousseGameFlags adds --size. The arguments are moves, or a game's whole text, which starts with its size.
func pousseGameFlags(cmd *cobra.Command) func(args []string) (*pousse.Game, error) {
	size := pousseSizeFlag(cmd)
	return func(args []string) (*pousse.Game, error) {
		// A typed game ends by printing its text after this label.
		text := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(strings.Join(args, " ")), "Game:"))
		if strings.IndexAny(text, "0123456789") != 0 {
			return pousse.ParseGame(fmt.Sprint(*size, " ", text))
		}
		game, err := pousse.ParseGame(text)
		if err == nil && cmd.Flags().Changed("size") && game.Size() != *size {
			return nil, fmt.Errorf("the game is on %d×%[1]d, but --size is %d", game.Size(), *size)
		}
		return game, err
	}
}

func poussePlay() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play [MOVE...]",
		Short: "Play by typing, against a person or the computer",
		Long: "Play by typing, after any moves given. X starts. Each of --x and --o is one of:\n\n" +
			"  person       types moves\n" + poussePlayers,
		Example: `  puzzlebook pousse play --size 6
  puzzlebook pousse play --o person
  puzzlebook pousse play --x perfect --o person
  puzzlebook pousse play 4x4 L1 T1`,
	}
	start := pousseGameFlags(cmd)
	x := cmd.Flags().String("x", "person", "the `PLAYER` who is X")
	o := cmd.Flags().String("o", "search", "the `PLAYER` who is O; a person if only --x names the computer")
	seed := decimalFlag(cmd, "seed", 1, "vary the computer's choices with seed `N`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		game, err := start(args)
		if err != nil {
			return err
		}
		var players [2]pousse.Player
		for i, name := range []string{*x, *o} {
			facesComputer := players[0] != nil && !cmd.Flags().Changed("o")
			if strings.EqualFold(name, "person") || facesComputer {
				continue
			}
			if players[i], err = poussePlayer(name, game.Size(), *seed); errors.Is(err, errUnknownPlayer) {
				return fmt.Errorf("%w, and you as person", err)
			} else if err != nil {
				return err
			}
		}
		return pousse.Play(cmd.Context(), console.New(cmd.InOrStdin(), cmd.OutOrStdout()), game, players[0], players[1])
	}
	return cmd
}

func pousseReplay() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay [--size N] MOVE...",
		Short: "Show the board after some moves, and who has won",
		Example: `  puzzlebook pousse replay --size 4 --format json L1 T1 L1 L1
  puzzlebook pousse replay --steps 3x3 R2 B1 B1 L3 T2 R2`,
	}
	replay, format := pousseGameFlags(cmd), formatFlag(cmd)
	steps := cmd.Flags().Bool("steps", false, "show the board after every move")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		game, err := replay(args)
		if err != nil {
			return err
		}
		if *steps {
			return writePousseSteps(cmd, game, *format)
		}
		end := struct {
			Board  string        `json:"board"`
			Winner string        `json:"winner"`
			Reason pousse.Reason `json:"reason"`
		}{game.Board(), pousseWinner(game), game.Reason()}
		switch *format {
		case table.Text:
			_, err = fmt.Fprint(cmd.OutOrStdout(), game)
			return err
		case table.JSON:
			return json.NewEncoder(cmd.OutOrStdout()).Encode(end)
		}
		return writeTable(cmd, table.New("board", "winner", "reason").Add(end.Board, end.Winner, end.Reason), *format)
	}
	return cmd
}

func pousseWinner(game *pousse.Game) string { return strings.TrimSpace(game.Winner().String()) }

func writePousseSteps(cmd *cobra.Command, game *pousse.Game, format table.Format) error {
	if len(game.Moves()) == 0 && format == table.Text {
		_, err := fmt.Fprint(cmd.OutOrStdout(), game)
		return err
	}
	rows, then := table.New("move", "board", "winner", "reason"), game.After(0)
	for _, move := range game.Moves() {
		if err := then.Push(move); err != nil {
			return err
		}
		if format != table.Text {
			rows.Add(move.String(), then.Board(), pousseWinner(then), then.Reason())
		} else if _, err := fmt.Fprintln(cmd.OutOrStdout(), then); err != nil {
			return err
		}
	}
	if format == table.Text {
		return nil
	}
	return writeTable(cmd, rows, format)
}

// searchWorkersFlag adds --workers to a command in which more of them see further.
func searchWorkersFlag(cmd *cobra.Command) *workerCount {
	workers := workersFlag(cmd)
	cmd.Flags().Lookup("workers").Usage = "how many cores to use (default all); --depth uses one"
	return workers
}

// maxPousseInput is room for 200,000 moves.
const maxPousseInput = 1 << 20

func pousseMove() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "move",
		Short:   "Choose one move, by the contest's player protocol",
		Long:    "Read the board's size and then the moves so far from standard input, one a line, and print the search player's move.",
		Example: `  printf '4\nL1\nT1\n' | puzzlebook pousse move --time 200ms`,
		Args:    cobra.NoArgs,
	}
	var player pousse.Search
	timeVar(cmd, &player.Time, "time", time.Second, "think for at most this `TIME`, such as 200ms or 30s")
	decimalVar(cmd, &player.Depth, "depth", 0, "look at most `N` moves ahead; without --time, the move is always the same")
	decimalVar(cmd, &player.Seed, "seed", 1, "break ties with seed `N`")
	workers := searchWorkersFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch given := cmd.Flags().Changed; {
		case given("depth") && player.Depth <= 0:
			return fmt.Errorf("--depth must be above 0, not %d", player.Depth)
		case given("depth") && !given("time"):
			player.Time = 0
		}
		player.Workers = int(*workers)
		game, err := readPousseGame(cmd.InOrStdin())
		if err != nil {
			return err
		}
		move, err := player.Choose(cmd.Context(), game)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), move)
		return err
	}
	return cmd
}

func readPousseGame(in io.Reader) (*pousse.Game, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), maxPousseInput+1))
	if err != nil {
		return nil, err
	}
	if len(text) > maxPousseInput {
		return nil, errors.New("the game on standard input is longer than the limit, 1 MB")
	}
	return pousse.ParseGame(string(text))
}
