// ---- What is whose ----

const
  Entries = 'Software\Microsoft\Windows\CurrentVersion\Uninstall\';
  RunOnce = 'Software\Microsoft\Windows\CurrentVersion\RunOnce';
  ShortcutValue = 'Inno Setup CodeFile: Shortcut';
  MostNamesakes = 9;

var
  Entry, OldFolder, OldShortcut, Shortcut: String;
  IsOwnFolder, HasOtherProgram, HadFolder, HasBegun: Boolean;
  Failure: String;

function ReadValue(Root: Integer; Key, Name: String): String;
begin
  if not RegQueryStringValue(Root, Key, Name, Result) then
    Result := '';
end;

// The keys in Installed Apps that a game of this id may have: ID_is1, ID~2_is1 and so on.
function EntryNumbered(Number: Integer): String;
begin
  if Number = 1 then Result := Entries + GameId + '_is1'
  else Result := Entries + GameId + '~' + IntToStr(Number) + '_is1';
end;

// Takes this publisher's entry, or else the first that is free.
function InitializeSetup: Boolean;
var
  Number: Integer;
begin
  for Number := MostNamesakes downto 1 do
    if not RegKeyExists(HKA, EntryNumbered(Number)) then
      Entry := EntryNumbered(Number);
  for Number := MostNamesakes downto 1 do
    if IsOurPublisher(ReadValue(HKA, EntryNumbered(Number), 'Publisher')) then
      Entry := EntryNumbered(Number);
  OldFolder := RemoveBackslashUnlessRoot(ReadValue(HKA, Entry, 'InstallLocation'));
  OldShortcut := ReadValue(HKA, Entry, ShortcutValue);
  Result := Entry <> '';
  if not Result then
    SuppressibleMsgBox('Too many other programs have this game''s name.', mbError, MB_OK, IDOK);
end;

// Inno Setup itself can only write the first entry.
function HasUsualEntry: Boolean;
begin
  Result := Entry = EntryNumbered(1);
end;

function IsNamesake(Key: String): Boolean;
var
  Mine, Everyones: String;
begin
  Mine := ReadValue(HKCU, Entries + Key, 'Publisher');
  Everyones := ReadValue(HKLM, Entries + Key, 'Publisher');
  Result := ((Mine <> '') and not IsOurPublisher(Mine)) or ((Everyones <> '') and not IsOurPublisher(Everyones));
end;

// A list that names no publisher is this game's, unless another publisher has a game of the same id.
procedure Examine(Folder: String);
var
  Found: TFindRec;
begin
  ReadOldList(Folder);
  if OldPublisher <> '' then
    IsOwnFolder := IsOurPublisher(OldPublisher)
  else
    IsOwnFolder := SameText(Folder, OldFolder) or
                   ((OldLines.Count > 0) and not IsNamesake(GameId) and not IsNamesake(GameId + '_is1'));
  HasOtherProgram := not IsOwnFolder and FindFirst(Folder + '\*.exe', Found);
  if HasOtherProgram then
    FindClose(Found);
end;

// ---- Choices ----

// The folder of programs is the constant autopf, which Wine 8 cannot expand for one user.
function DefaultFolder(Unused: String): String;
var
  Programs: String;
begin
  if IsAdminInstallMode then Programs := ExpandConstant('{commonpf}\')
  else Programs := ExpandConstant('{localappdata}\Programs\');
  Examine(Programs + Title);
  if OldFolder <> '' then Result := OldFolder
  else if HasOtherProgram then Result := Programs + LongTitle
  else Result := Programs + Title;
end;

function ShouldSkipPage(Page: Integer): Boolean;
begin
  Result := (Page = wpSelectDir) and (OldFolder <> '');
end;

function ShortcutIn(Folder, Name: String): String;
begin
  Result := ExpandConstant(Folder) + '\' + Name + '.lnk';
end;

// ---- Installing ----

function PrepareToInstall(var NeedsRestart: Boolean): String;
begin
  HadFolder := DirExists(WizardDirValue);
  Result := Undo(WizardDirValue);
  if Result <> '' then
    Exit;
  Examine(WizardDirValue);
  Shortcut := Title;
  if (OldShortcut <> Title) and
     (FileExists(ShortcutIn('{autoprograms}', Title)) or FileExists(ShortcutIn('{autodesktop}', Title))) then
    Shortcut := LongTitle;
  ExtractTemporaryFile('game.files');
  Result := WhyInUse(ExpandConstant('{tmp}\game.files'), WizardDirValue);
  if Result = '' then
    Result := WhyInUse(WizardDirValue + '\' + ListName, WizardDirValue);
  if (Result = '') and (OldLines.Count > 0) and not IsOwnFolder then
    Result := WizardDirValue + ' belongs to another program. Choose another folder.';
  if Result = '' then
    Result := InstallPrerequisites;
  HasBegun := Result = '';
end;

// Runs once the last file is unpacked. If the power fails while files are moving, this setup runs at the next start.
procedure PutInPlace;
var
  Scope, Why: String;
begin
  if IsAdminInstallMode then Scope := '/ALLUSERS' else Scope := '/CURRENTUSER';
  try
    Plan(WizardDirValue, IsOwnFolder, HasOtherProgram);
    RegWriteStringValue(HKA, RunOnce, Work,
                        ExpandConstant('"{srcexe}" /SILENT /NORESTART ' + Scope + ' /DIR="{app}"'));
    Swap(WizardDirValue);
  except
    Failure := GetExceptionMessage;
    Why := Undo(WizardDirValue);
    if Why = '' then Failure := Failure + ' Nothing was changed.' else Failure := Why;
  end;
end;

// Inno Setup carries on after an error in PutInPlace, but withdraws if a constant aborts. This constant is the next
// that it expands.
function ShortcutName(Unused: String): String;
begin
  if Failure <> '' then begin
    SuppressibleMsgBox(Failure, mbError, MB_OK, IDOK);
    Abort;
  end;
  Result := Shortcut;
end;

procedure WriteEntry;
begin
  RegWriteStringValue(HKA, Entry, 'Publisher', Publisher);
  RegWriteStringValue(HKA, Entry, 'InstallLocation', AddBackslash(WizardDirValue));
  RegWriteStringValue(HKA, Entry, 'DisplayName', GameName);
  RegWriteStringValue(HKA, Entry, 'DisplayVersion', GameVersion);
  RegWriteStringValue(HKA, Entry, 'DisplayIcon', WizardDirValue + '\' + IconFile);
  RegWriteStringValue(HKA, Entry, 'UninstallString', ExpandConstant('"{uninstallexe}"'));
  RegWriteStringValue(HKA, Entry, 'QuietUninstallString', ExpandConstant('"{uninstallexe}" /SILENT'));
end;

procedure TellOfKept;
begin
  if Kept <> '' then
    SuppressibleMsgBox('Files that you may have changed were set aside under new names, such as ' + Kept + '.',
                       mbInformation, MB_OK, IDOK);
end;

procedure CurStepChanged(Step: TSetupStep);
begin
  if Step <> ssPostInstall then
    Exit;
  if not HasUsualEntry then
    WriteEntry;
  RegWriteStringValue(HKA, Entry, ShortcutValue, Shortcut);
  Commit(WizardDirValue);
  if (OldShortcut <> '') and (OldShortcut <> Shortcut) then
    DeleteFile(ShortcutIn('{autoprograms}', OldShortcut));
  if (OldShortcut <> '') and ((OldShortcut <> Shortcut) or not WizardIsTaskSelected('desktop')) then
    DeleteFile(ShortcutIn('{autodesktop}', OldShortcut));
  HadFolder := True;
  TellOfKept;
end;

function NeedRestart: Boolean;
begin
  Result := RestartIsDue;
end;

// After a commit there is nothing left to undo.
procedure DeinitializeSetup;
begin
  if not HasBegun then
    Exit;
  if Undo(WizardDirValue) <> '' then
    Exit;
  RegDeleteValue(HKA, RunOnce, Work);
  if not HadFolder then
    RemoveDir(WizardDirValue);
end;

// ---- Uninstalling ----

function InitializeUninstall: Boolean;
var
  Why: String;
begin
  Why := Undo(ExpandConstant('{app}'));
  if Why = '' then
    Why := WhyInUse(ExpandConstant('{app}\') + ListName, ExpandConstant('{app}'));
  Result := Why = '';
  if not Result then
    SuppressibleMsgBox(Why, mbError, MB_OK, IDOK);
end;

procedure CurUninstallStepChanged(Step: TUninstallStep);
var
  Folder: String;
  Number: Integer;
begin
  Folder := ExpandConstant('{app}');
  if Step = usUninstall then begin
    RegDeleteValue(HKA, RunOnce, Work);
    RemoveUnchanged(Folder);
  end else if Step = usPostUninstall then begin
    RemoveFolder(Folder);
    TellOfKept;
    for Number := 2 to MostNamesakes do
      if SameText(ReadValue(HKA, EntryNumbered(Number), 'InstallLocation'), AddBackslash(Folder)) then
        RegDeleteKeyIncludingSubkeys(HKA, EntryNumbered(Number));
  end;
end;
