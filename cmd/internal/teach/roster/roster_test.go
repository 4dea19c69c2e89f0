package roster

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"puzzlebook/internal/testenv"
)

func saved(t *testing.T, text string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	testenv.OK(t, os.WriteFile("class.csv", []byte(text), 0o600))
	return "class.csv"
}

func earns(file string, points float64) Mark {
	return Mark{File: file, Lesson: "chiffres", Points: points, OutOf: 50}
}

func TestFill(t *testing.T) {
	for _, c := range []struct {
		name, column  string
		before, after string
		marks         []Mark
		notes         []string
	}{{
		name: "Moodle's worksheet",
		before: "\ufeff" + `Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Feedback comments"
"Participant 11","Ada Byron",ada@example.org,Submitted,,100.00,"Two
lines"
"Participant 12","Bo Li",bo@example.org,Submitted,70.00,100.00,
"Participant 13","Cy Dale",cy@example.org,"No submission",,100.00,
"Participant 14","Di Ray",di@example.org,Submitted,,100.00,
`,
		after: "\ufeff" + `Identifier,Full name,Email address,Status,Grade,Maximum Grade,Feedback comments
Participant 11,Ada Byron,ada@example.org,Submitted,94,100.00,"Two
lines"
Participant 12,Bo Li,bo@example.org,Submitted,70.00,100.00,
Participant 13,Cy Dale,cy@example.org,No submission,,100.00,
Participant 14,Di Ray,di@example.org,Submitted,,100.00,
`,
		marks: []Mark{
			earns("Ada Byron_11_assignsubmission_file/old.ipynb", 20),
			earns("Ada Byron_11_assignsubmission_file/Cy Dale_13_assignsubmission_file_x.ipynb", 47),
			earns("Bo Li_12_assignsubmission_file_chiffres.ipynb", 40),
			{File: "Di Ray_14_assignsubmission_file/empty.ipynb"},
			earns("Team Red_13_assignsubmission_file/chiffres.ipynb", 50),
		},
		notes: []string{
			`No student for "Team Red_13_assignsubmission_file/chiffres.ipynb".`,
			`Ada Byron handed in 2 notebooks: the best is "Ada Byron_11_assignsubmission_file/Cy Dale_13_assignsubmission_file_x.ipynb".`,
			`Bo Li keeps "70.00", though the notebook earns 80.`,
			`No notebook from Cy Dale.`,
			`No mark for Di Ray: "Di Ray_14_assignsubmission_file/empty.ipynb" could not be marked.`,
			`Filled in "Grade" for 1 of 4 students in class.csv, scaled from 50 points to its 100.`,
		},
	}, {
		name:   "Moodle's groups",
		before: "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,A B,Red,,50\nParticipant 2,C D,Red,,50\n",
		after:  "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 1,A B,Red,0,50\nParticipant 2,C D,Red,0,50\n",
		marks:  []Mark{earns("Red_2_assignsubmission_file/c.ipynb", 0)},
		notes:  []string{`Filled in "Grade" for 2 of 2 students in class.csv.`},
	}, {
		name:   "half points",
		before: "Name,Grade\nAda Byron,\n",
		after:  "Name,Grade\nAda Byron,23.5\n",
		marks:  []Mark{earns("Ada Byron 1.ipynb", 23), earns("Ada Byron 2.ipynb", 23.5)},
		notes: []string{
			`Ada Byron handed in 2 notebooks: the best is "Ada Byron 2.ipynb".`, `Filled in "Grade" for 1 of 1 student in class.csv.`,
		},
	}, {
		name:   "a notebook whose time ran out",
		before: "Name,Grade\nAda Byron,\n",
		after:  "Name,Grade\nAda Byron,\n",
		marks:  []Mark{{File: "Ada Byron.ipynb", Lesson: "chiffres", Points: 5, OutOf: 50, Partial: true}},
		notes: []string{
			`No mark for Ada Byron: "Ada Byron.ipynb" earns 5, but was not checked in full.`,
			`Filled in "Grade" for 0 of 1 student in class.csv.`,
		},
	}, {
		name:   "a class list with a comment, a total and a note",
		before: "Name,Quiz,Grade\n# row 1\nAda Byron,4,\nBo Li,7,\nTotal,11,\nSource: the office\n",
		after:  "Name,Quiz,Grade\n# row 1\nAda Byron,4,5\nBo Li,7,\nTotal,11,\nSource: the office\n",
		marks:  []Mark{earns("Ada Byron.ipynb", 5)},
		notes:  []string{`No notebook from Bo Li.`, `Filled in "Grade" for 1 of 2 students in class.csv.`},
	}, {
		name:   "a class list with an average still to come",
		before: "Name,Grade\nAda Byron,\nClass average,#DIV/0!\n",
		after:  "Name,Grade\nAda Byron,5\nClass average,#DIV/0!\n",
		marks:  []Mark{earns("Ada Byron.ipynb", 5)},
		notes:  []string{`Filled in "Grade" for 1 of 1 student in class.csv.`},
	}, {
		name:   "Moodle in German, marked blind",
		before: "ID;Status;Bewertung;Bestwertung\nTeilnehmer/in7;Abgegeben;;15,00\n",
		after:  "ID;Status;Bewertung;Bestwertung\nTeilnehmer/in7;Abgegeben;14,1;15,00\n",
		marks:  []Mark{earns("Teilnehmerin_7_assignsubmission_file/c.ipynb", 47)},
		notes:  []string{`Filled in "Bewertung" for 1 of 1 student in class.csv, scaled from 50 points to its 15.`},
	}, {
		name: "Canvas", column: "chiffres",
		before: `Student,ID,SIS Login ID,Section,Compare (71),Chiffres (72),Chiffres Current Score
,,,,,Manual Posting,
    Points Possible,,,,55.00,50.00,(read only)
"Byron, Ada",101,ada,A,55.00,,
"Li, Bo",102,bo,A,,EX,
"Ray, Di",103,di,A,,,
`,
		after: `Student,ID,SIS Login ID,Section,Compare (71),Chiffres (72),Chiffres Current Score
,,,,,Manual Posting,
"    Points Possible",,,,55.00,50.00,(read only)
"Byron, Ada",101,ada,A,55.00,47,
"Li, Bo",102,bo,A,,EX,
"Ray, Di",103,di,A,,,
`,
		marks: []Mark{
			earns("byronada_LATE_101_9001_hw_102_3_chiffres-1.ipynb", 47),
			earns("libo_102_9002_chiffres.ipynb", 10),
			{File: "raydi_103_9003_a.ipynb", Lesson: "compare", Points: 55, OutOf: 55},
		},
		notes: []string{
			`Li, Bo keeps "EX", though the notebook earns 10.`,
			`No mark for Ray, Di: "raydi_103_9003_a.ipynb" is the lesson compare, not chiffres.`,
			`Filled in "Chiffres (72)" for 1 of 3 students in class.csv.`,
		},
	}, {
		name: "Canvas in German, with its test student and a teacher's column",
		before: "LastName;FirstName;ID;SIS Login ID;Out of;Lab (4)\nPoints Possible;;;;;10,00\nLi;Bo;102;bo;3;\n" +
			";Testteilnehmer;9;" + strings.Repeat("3f", 20) + ";;\n",
		after: "LastName;FirstName;ID;SIS Login ID;Out of;Lab (4)\nPoints Possible;;;;;10,00\nLi;Bo;102;bo;3;9,4\n" +
			";Testteilnehmer;9;" + strings.Repeat("3f", 20) + ";;\n",
		marks: []Mark{earns("libo_102_9002_c.ipynb", 47)},
		notes: []string{`Filled in "Lab (4)" for 1 of 1 student in class.csv, scaled from 50 points to its 10.`},
	}, {
		name:   "a class list",
		before: "Class 7\nName,E-mail\nRenée O'Neil,ron@example.org\nAnn Lee\nAnn Lee Smith\nBo Li,bl42@example.org\n",
		after:  "Class 7\nName,E-mail,Grade\nRenée O'Neil,ron@example.org,1\nAnn Lee,,\nAnn Lee Smith,,2\nBo Li,bl42@example.org,3\n",
		marks: []Mark{
			earns("oneil_renee.ipynb", 1),
			earns("Ann Lee Smith/c.ipynb", 2),
			earns("bl42.ipynb", 3),
			earns("AnnLee and BoLi.ipynb", 4),
		},
		notes: []string{
			`No student for "AnnLee and BoLi.ipynb": it fits Ann Lee and Bo Li.`,
			`No notebook from Ann Lee.`,
			`Filled in "Grade" for 3 of 4 students in class.csv.`,
		},
	}} {
		t.Run(c.name, func(t *testing.T) {
			path := saved(t, c.before)
			notes := testenv.Must(testenv.Must(Read(path, c.column)).Fill(c.marks))
			notes = slices.DeleteFunc(notes, func(note string) bool { return strings.HasPrefix(note, "Kept ") })
			if diff := cmp.Diff(c.notes, notes); diff != "" {
				t.Error(diff)
			}
			for range 2 { // a second filling changes nothing
				if diff := cmp.Diff(c.after, string(testenv.Must(os.ReadFile(path)))); diff != "" {
					t.Error(diff)
				}
				testenv.Must(testenv.Must(Read(path, c.column)).Fill(c.marks))
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	const canvas = "Student,ID,SIS Login ID,One (1),Two (2)\nA,1,a,,\n"
	for _, c := range []struct{ text, column, cause string }{
		{canvas, "", `--roster-column: ["One (1)" "Two (2)"]`},
		{canvas, "three", `no column "three"`},
		{canvas, "One", `"One (1)" is out of ""`},
		{"Student,ID,SIS Login ID,Lab 1 (4711),Lab 1.4 (5),Lab 14 resit (6)\nA,1,a,,,\n", "Lab 14", `no column "Lab 14"`},
		{"Identifier,Full name,Status,Grade,Scale\nParticipant 1,A,,,\"Fail\nPass\"\n", "", "on a scale of words"},
		{"ID,Name,Status,Bewertung,Skala\nTeilnehmer/in1,A,,,\"Nein\nJa\"\n", "", "on a scale of words"},
		{"ID,Name,Status,Bewertung,Bestwertung\nTeilnehmer/in1,A,x,,\"10,00\"\n", "Status", `marks from "Bewertung"`},
		{"First name,Last name,Assignment: Lab (Real)\nA,B,-\n", "", "gradebook export"},
		{"Vorname,Nachname,ID,Aufgabe: Lab (Punkte),Zuletzt\nA,B,1,-,1798700000\n", "Lab", "gradebook export"},
		{"Maximum Grade,Grade,Identifier\nn/a,,Participant 1\n", "", `"Grade" is out of "n/a"`},
		{"Maximum Grade,Grade,Identifier\nNaN,,Participant 1\n", "", `"Grade" is out of "NaN"`},
		{"Name,Grade\n", "", "lists no students"},
		{"1,2\n3,4\n", "", "no column is headed Name"},
		{"", "", "no column is headed Name"},
		{"PK\x03\x04", "", "spreadsheet"},
	} {
		_, err := Read(saved(t, c.text), c.column)
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%q gave %v, want an error that says %q", c.text, err, c.cause)
		}
	}
	if _, err := Read(filepath.Join(t.TempDir(), "none.csv"), ""); !os.IsNotExist(err) {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestAMarkHasTheGradebooksDecimalSign(t *testing.T) {
	const german = "ID;Name;Status;Bewertung;Bestwertung;Änderbar;Geändert\nTeilnehmer/in7;Bo Li;Abgegeben;;"
	for _, c := range []struct{ gradebook, want string }{
		{german + "50;Ja;-\n", ";23,5;"},
		{german + "50.00;Ja;-\n", ";23.5;"},
		{"Identifier;Full name;Status;Grade;Maximum Grade\nParticipant 7;Bo Li;Submitted;;50\n", ";23.5;"},
		{"Name;Grade\nBo Li;\nCy Dale;7\n", ";23,5\n"},
		{"Name;Grade\nBo Li;\nCy Dale;7.5\n", ";23.5\n"},
		{"Name\tGrade\nBo Li\t\nCy Dale\t7,5\n", "\t23,5\n"},
		{"Name,Grade\nBo Li,\n", ",23.5\n"},
	} {
		path := saved(t, c.gradebook)
		testenv.Must(testenv.Must(Read(path, "")).Fill([]Mark{earns("Bo Li_7_assignsubmission_file/a.ipynb", 23.5)}))
		if got := string(testenv.Must(os.ReadFile(path))); !strings.Contains(got, c.want) {
			t.Errorf("got %q, want %q in it", got, c.want)
		}
	}
}
