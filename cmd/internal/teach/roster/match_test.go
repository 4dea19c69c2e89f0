package roster

import (
	"strings"
	"testing"

	"puzzlebook/internal/testenv"
)

func TestOwners(t *testing.T) {
	const submission = "_assignsubmission_file/c.ipynb"
	for gradebook, files := range map[string]map[string]string{
		"Name,ID,Email\nAnn Lee,101,ann.lee@example.org\nBo Li,2026,\n": {
			"Mary Ann Lee.ipynb": "", "Mary Ann Lee_5" + submission: "", "leemaryann_101_7_c.ipynb": "", "Ann Lee/Bo Li.ipynb": "",
			"hw3_Lee_Ann chiffres (1).ipynb": "Ann Lee", "leeann_7_2026_c.ipynb": "Ann Lee", "101/c.ipynb": "Ann Lee",
			"lab 2026.zip/c.ipynb": "", "lab 2026.zip/Ann Lee.ipynb": "Ann Lee",
		},
		"Student,ID,SIS Login ID,Lab (4)\nPoints Possible,,,10\n\"Lee, Ann\",101,al,\n\"Li, Bo\",102,bl,\n\"Student, Test\",9,f3a,\n": {
			"cs_101_2026_lab.zip/libo_102_7_c.ipynb": "Li, Bo", "libo_LATE_102_7_w.zip/leeann_101_8_c.ipynb": "Li, Bo",
			"anon_00101_7_c.ipynb": "", "LATE_anon_x7Kp2_101_3_Ann Lee.ipynb": "", "raydi_55_7_Ann Lee.ipynb": "",
			"studenttest_9_101_c.ipynb": "Student, Test", "Bo Li_101_2_c.ipynb": "",
			"team_9_101_77_c.ipynb": "", "team2_101_77_c.ipynb": "Lee, Ann",
		},
		"Identifier,Full name,Status,Marker,Grade,Maximum Grade\nParticipant 1,Ann Lee,x,Di Ray,,10\n": {"Di Ray_7" + submission: ""},
		"ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung\nTeilnehmer/in1,Ann Lee,x,Rot,,\"10,00\"\n" +
			"Teilnehmer/in2,Bo Li,x,Rot,,\"10,00\"\nTeilnehmer/in3,Cy Rot,x,Standard,,\"10,00\"\n": {
			"Rot_3" + submission: "Ann Lee; Bo Li", "Standard" + submission: "Cy Rot", "Rot-Bo Li_2" + submission: "Bo Li",
			"Teilnehmerin_2" + submission: "Bo Li", "Ann Smith_1" + submission: "", "Blau_1" + submission: "",
			"Bo Li_2_assignsubmission_file_Ann Lee_1_assignsubmission_file_c.ipynb": "Bo Li",
		},
		"Identifier,Status,Group,Grade,Maximum Grade\nParticipant 1,x,1.1,,10\nParticipant 2,x,11,,10\n": {
			"11_1" + submission: "Participant 2", "Blue_1" + submission: "", "1.1-Participant_1" + submission: "Participant 1",
		},
	} {
		r := testenv.Must(Read(saved(t, gradebook), ""))
		for file, want := range files {
			owners, _ := r.owners(file, r.spareWords([]Mark{earns(file, 1)}))
			var labels []string
			for _, i := range owners {
				labels = append(labels, r.students[i].label)
			}
			if got := strings.Join(labels, "; "); got != want {
				t.Errorf("%s goes to %q, want %q", file, got, want)
			}
		}
	}
}

func TestWhereMarksGo(t *testing.T) {
	const french = "Identifiant,Nom complet,Statut,Note,Note maximale,Modifiable,Date\nParticipant1,Ann Lee,Remis,"
	for _, c := range []struct{ before, column, after string }{
		{french + `,"20,00",Oui,-`, "", french + `"18,8","20,00",Oui,-`},
		{french + ",50.00\nMoyenne", "", french + "47,50.00\nMoyenne"},
		{french + ",100,Oui,-", "", french + "94,100,Oui,-"},
		{"ID,氏名,状態,評点,最大評点\n参加者1,Ann Lee,x,,100.00", "", "ID,氏名,状態,評点,最大評点\n参加者1,Ann Lee,x,94,100.00"},
		{"ID,Name,Grade,Year\nstudent1,Ann Lee,,2026", "", "ID,Name,Grade,Year\nstudent1,Ann Lee,47,2026"},
		{"Student,ID,Lab 1 (47),Lab 14 (48)\nPoints Possible,,5,100\nAnn Lee,1,,", "lab 14",
			"Student,ID,Lab 1 (47),Lab 14 (48)\nPoints Possible,,5,100\nAnn Lee,1,,94"},
	} {
		path := saved(t, c.before)
		testenv.Must(testenv.Must(Read(path, c.column)).Fill([]Mark{earns("Ann Lee_1_assignsubmission_file/c.ipynb", 47)}))
		wantFile(t, path, c.after+"\n")
	}
}

func TestAWordThatSeveralStudentsUseIsNoName(t *testing.T) {
	path := saved(t, "Name\nAnn\nBo\nCy\n")
	r := testenv.Must(Read(path, ""))
	if _, err := r.Fill([]Mark{earns("Übung Ann.ipynb", 1)}); err == nil {
		t.Error("a gradebook that got no mark gave no error")
	}
	testenv.Must(r.Fill([]Mark{earns("Übung Ann.ipynb", 1), earns("Übung Bo.ipynb", 2), earns("Übung Cy.ipynb", 3)}))
	wantFile(t, path, "Name,Grade\nAnn,1\nBo,2\nCy,3\n")
}
